#include "sim/membranes/engine/context.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo::membranes {
namespace {

Source engine_source() {
  Source source;
  for (const char* part : {"store", "select", "rewrite", "reshape"})
    source.include(fmt::format("sim/membranes/engine/{}.cl", part));
  return source;
}

}  // namespace

std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) {
  return a > too_many - b ? too_many : a + b;
}

std::uint64_t capped_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > too_many / b ? too_many : a * b;
}

Workshop::Workshop(Device& device, const ColonyOptions& options)
    : device_(device), options_(options), kernels_(device.compile(engine_source())) {}

void Workshop::reserve(const std::vector<Need>& needs) {
  std::vector<Need> short_ones;
  std::vector<std::uint64_t> sizes;
  std::uint64_t released = 0;
  for (const Need& need : needs) {
    if (need.bytes <= need.buffer->size()) continue;
    short_ones.push_back(need);
    sizes.push_back(need.bytes);
    released += need.buffer->size();
  }
  if (short_ones.empty()) return;
  const std::uint64_t added = std::reduce(sizes.begin(), sizes.end());
  const std::uint64_t total = held_ - released + added;
  if (total > options_.memory) {
    throw Error::input({}, fmt::format("the system needs {} of memory, and its limit is {}",
                                       format_bytes(total), format_bytes(options_.memory)));
  }
  device_.require_memory("the system", sizes, released);

  // Slow growth would otherwise take new buffers at every step.
  const bool has_plenty = total < options_.memory / 2 && added < device_.free_memory() / 2;
  for (const Need& need : short_ones) release(*need.buffer);
  for (const Need& need : short_ones) {
    const std::uint64_t spare = has_plenty ? need.bytes / 16 : 0;
    *need.buffer = device_.buffer(std::min(need.bytes + spare, device_.info().largest_buffer));
    held_ += need.buffer->size();
  }
}

void Workshop::release(Buffer& buffer) {
  held_ -= buffer.size();
  buffer = {};
}

void Workshop::clear(Buffer& buffer, std::size_t bytes) {
  device_.reserve(buffer, bytes);
  buffer.fill(0);
}

Tiling Workshop::tiling_for(std::uint64_t things) const {
  if (device_.info().is_cpu) return {.lanes = 1, .each = most_words_each};
  const std::uint64_t items = device_.info().compute_units * std::uint64_t{4096};
  return {.lanes = 32,
          .each = static_cast<unsigned>(std::clamp<std::uint64_t>(things / items, 1, most_words_each))};
}

}  // namespace myxo::membranes
