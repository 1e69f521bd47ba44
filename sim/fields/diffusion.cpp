// The steps of a Planes's fields.

#include <algorithm>

#include "sim/fields/planes.hpp"

namespace myxo {
namespace {

Range strips_of(const Grid& grid, int span, int rows, std::size_t group = Range().group_x) {
  return {static_cast<std::size_t>((grid.width + span - 1) / span),
          static_cast<std::size_t>((grid.height + rows - 1) / rows), group};
}

}  // namespace

Diffuser diffuser_for(const DeviceInfo& device, Engine engine) {
  if (engine == Engine::plain) return Diffuser::cells;
  return device.is_cpu ? Diffuser::runs : Diffuser::strips;
}

void Planes::diffuse(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step) {
  constexpr int rows_of_runs = 32;
  for (const Rates& field : rates) {
    const auto launch = [&](const Range& range, const auto&... more) {
      diffuse_.launch(range, fields, deposits, closed, next_fields, fault, grid_, field, step, more...);
    };
    if (diffuser_ == Diffuser::cells) {
      launch(Range::plane(grid_.width, grid_.height));
    } else if (diffuser_ == Diffuser::runs) {
      launch(strips_of(grid_, run_length, rows_of_runs, 1), rows_of_runs, old_deposits_);
    } else {
      launch(strips_of(grid_, 4, plan_.strip_rows()), plan_.strip_rows(), stains_, old_deposits_,
             old_stains_);
    }
  }
  std::swap(fields, next_fields);
  if (diffuser_ == Diffuser::cells) return deposits.fill(0);
  std::swap(deposits, old_deposits_);
  std::swap(stains_, old_stains_);
}

// With Mesa 25.0 the leap's kernel gives wrong results and reads outside its buffers.
bool can_fuse_steps(const DeviceInfo& device) {
  return device.platform != "rusticl";
}

// A CPU is not bound by its memory here, nor is a card among walls, and a smaller world has too few strips
// to fill a card.
bool Planes::gains_by_leaping() const {
  return diffuser_ == Diffuser::strips && can_fuse_steps(device_.info()) && grid_.has_walls == 0 &&
         grid_.width % 4 == 0 && std::min(grid_.width, grid_.height) >= 256 && plan_.cells() >= 1U << 20;
}

void Planes::leap(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step) {
  if (!leap_) leap_ = device_.compile("sim/fields/fused.cl").kernel("diffuse_leap");
  // With the eight rows of its run-up, a strip is a whole number of the kernel's turns.
  const int rows = (static_cast<int>(std::clamp<std::uint64_t>(plan_.cells() >> 18, 16, 127)) / 3 * 3) + 1;
  for (const Rates& field : rates)
    leap_->launch(strips_of(grid_, fused_span, rows), fields, next_fields, fault, grid_, field, step, rows);
  std::swap(fields, next_fields);
}

}  // namespace myxo
