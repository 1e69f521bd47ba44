#include "sim/agents/engine/engine_kernels.hpp"

namespace myxo::agents {
namespace {

Program engine_program(Device& device) {
  Source source;
  for (const char* part : {"population", "placement", "neighbour_index", "claims", "moves", "births", "sums"})
    source.include(fmt::format("sim/agents/engine/{}.cl", part));
  return device.compile(source);
}

}  // namespace

EngineKernels::EngineKernels(Device& device) : KernelSet(engine_program(device)), device_(device) {}

void EngineKernels::prefix_sum(Buffer& words, std::uint32_t count) {
  if (!scan_) scan_.emplace(device_);
  scan_->run(words, count);
}

void EngineKernels::clear(Buffer& buffer, std::uint64_t words) const {
  device_.reserve(buffer, words * sizeof(std::uint32_t));
  buffer.fill(0);
}

void EngineKernels::fill_plane(Buffer& plane, std::uint64_t cells, std::uint8_t byte) const {
  if (plane.empty()) {
    const std::array size{cells * sizeof(std::uint32_t)};
    device_.require_memory("this phase", size);
    plane = device_.buffer(size[0]);
  }
  plane.fill(byte);
}

}  // namespace myxo::agents
