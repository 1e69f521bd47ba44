#include "sim/membranes/engine/context.hpp"

#include <fmt/core.h>

namespace myxo::membranes {
namespace {

Source engine_source() {
  Source source;
  for (const char* part : {"store", "select", "rewrite", "reshape"})
    source.include(fmt::format("sim/membranes/engine/{}.cl", part));
  return source;
}

}  // namespace

Context::Context(Device& device, const EngineOptions& options)
    : device_(device),
      budget_(device, options.memory),
      is_plain_(options.plain),
      kernels_(device.compile(engine_source())) {}

void Context::clear(Buffer& buffer, std::size_t bytes) {
  device_.reserve(buffer, bytes);
  buffer.fill(0);
}

Buffer& Context::scratch(std::size_t bytes) {
  clear(scratch_, bytes);
  return scratch_;
}

Tiling Context::tiling_for(std::uint64_t things) const {
  if (device_.info().is_cpu) return {.lanes = 1, .each = most_words_each};
  const std::uint64_t items = device_.info().compute_units * std::uint64_t{4096};
  return {.lanes = 32,
          .each = static_cast<unsigned>(std::clamp<std::uint64_t>(things / items, 1, most_words_each))};
}

}  // namespace myxo::membranes
