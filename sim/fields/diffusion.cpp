#include "sim/fields/diffusion.hpp"

#include <algorithm>

namespace myxo {
namespace {

// In the order of Diffuser.
constexpr std::array diffuser_kernels{"diffuse_cells", "diffuse_strips", "diffuse_runs"};

// The rows of a strip in diffuse.cl. Longer strips read fewer rows twice, but a small world needs short ones
// to keep a GPU busy.
int strip_rows(Size size) {
  const std::uint64_t cells = padded_cells(size);
  return cells < 1 << 16 ? 1 : static_cast<int>(std::clamp<std::uint64_t>(cells >> 21, 2, 16));
}

Range strips_of(const Grid& grid, int span, int rows, std::size_t group = Range().group_x) {
  const auto across = static_cast<std::size_t>((grid.width + span - 1) / span);
  // In a narrow world, most of a wide group would be idle.
  const std::size_t group_x = across <= group / 2 ? std::min<std::size_t>(group, 32) : group;
  return {across, static_cast<std::size_t>((grid.height + rows - 1) / rows), group_x, group / group_x};
}

}  // namespace

Diffuser diffuser_for(const DeviceInfo& device, Engine engine) {
  if (engine == Engine::plain) return Diffuser::cells;
  return device.is_cpu && engine != Engine::for_cards ? Diffuser::runs : Diffuser::strips;
}

// With Mesa 25.0 the kernel gives wrong results and reads outside its buffers.
bool can_fuse_steps(const DeviceInfo& device) {
  return device.platform != "rusticl";
}

std::vector<std::uint64_t> Diffusion::buffer_sizes(const PlaneRegistry& registry, Size size) {
  const int planes = size.is_3d() ? 0 : registry.count(PlaneKind::deposits);
  const int rows = strip_rows(size);
  const std::uint64_t masks =
      std::uint64_t{8} * ((pitch_of(size) + 7) / 8) * ((size.height + rows - 1) / rows) * planes;
  return {4 * padded_cells(size) * planes, masks, masks};
}

Diffusion::Diffusion(Device& device, Planes& planes, Diffuser diffuser)
    : device_(device),
      planes_(planes),
      diffuser_(diffuser),
      kernel_(planes.kernel(diffuser_kernels.at(static_cast<std::size_t>(diffuser)))) {
  const std::vector<std::uint64_t> sizes = buffer_sizes(planes.registry(), planes.size());
  auto bytes = sizes.begin();
  for (Buffer* buffer : {&old_deposits_, &dirty_masks_, &old_dirty_masks_}) *buffer = device.buffer(*bytes++);
}

void Diffusion::step(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number) {
  constexpr int rows_of_runs = 32;
  const auto stays = [](const Rates& field) {
    return field.keep == 1 && field.share == 0 && field.deposit_plane < 0;
  };
  if (std::ranges::all_of(rates, stays)) return;
  if (planes_.size().is_3d()) return step_in_3d(rates, fault, step_number);
  const Grid& grid = planes_.grid();
  for (const Rates& field : rates) {
    const auto launch = [&](const Range& range, const auto&... more) {
      kernel_.launch(range, planes_.fields, planes_.deposits, planes_.closed, planes_.next_fields, fault,
                     grid, field, step_number, more...);
    };
    if (diffuser_ == Diffuser::cells) {
      launch(Range::plane(grid.width, grid.height));
    } else if (diffuser_ == Diffuser::runs) {
      launch(strips_of(grid, run_length, rows_of_runs, 1), rows_of_runs, old_deposits_);
    } else {
      const int rows = strip_rows(planes_.size());
      launch(strips_of(grid, 4, rows), rows, dirty_masks_, old_deposits_, old_dirty_masks_);
    }
  }
  std::swap(planes_.fields, planes_.next_fields);
  if (diffuser_ == Diffuser::cells) return planes_.deposits.fill(0);
  std::swap(planes_.deposits, old_deposits_);
  std::swap(dirty_masks_, old_dirty_masks_);
}

void Diffusion::step_in_3d(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number) {
  const Grid& grid = planes_.grid();
  const auto quads = static_cast<std::uint32_t>(planes_.cells() / 4);
  const bool is_on_cpu = device_.info().is_cpu;
  const std::uint32_t each = is_on_cpu ? 4096 : 1;
  // Longer strips read fewer slices twice, but a small world needs short ones to keep a GPU busy.
  const auto slices = static_cast<int>(std::clamp<std::uint64_t>(planes_.cells() >> 21, 2, 16));
  for (const Rates& field : rates) {
    if (field.deposit_plane >= 0) {
      planes_.kernel("add_deposits")
          .launch({.x = (quads + each - 1) / each, .group_x = is_on_cpu ? 1U : 256U}, planes_.fields,
                  planes_.deposits, field, quads, each);
    }
    const auto launch = [&](const Range& range, const auto&... more) {
      kernel_.launch(range, planes_.fields, Buffer(), planes_.closed, planes_.next_fields, fault, grid, field,
                     step_number, more...);
    };
    if (diffuser_ == Diffuser::cells) {
      launch(each_cell_of(planes_.size()));
    } else if (diffuser_ == Diffuser::runs) {
      launch({.x = static_cast<std::size_t>(grid.depth), .group_x = 1});
    } else {
      launch({std::size_t{1} * (grid.pitch / 4) * grid.height,
              static_cast<std::size_t>((grid.depth + slices - 1) / slices), 256},
             slices);
    }
  }
  std::swap(planes_.fields, planes_.next_fields);
}

// Fusing saves memory traffic. That does not bound a CPU, nor a GPU in a world with walls, and a smaller
// world has too few strips to fill a GPU.
bool Diffusion::gains_by_fusing() const {
  const Grid& grid = planes_.grid();
  return diffuser_ == Diffuser::strips && can_fuse_steps(device_.info()) && grid.has_walls == 0 &&
         grid.depth == 0 && grid.width % 4 == 0 && std::min(grid.width, grid.height) >= 256 &&
         planes_.cells() >= 1U << 20;
}

void Diffusion::step_fused(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number) {
  if (!fused_kernel_) fused_kernel_ = device_.compile("sim/fields/fused.cl").kernel("diffuse_fused");
  // The kernel takes three rows at a time, and eight more than the strip has. That total must divide by
  // three.
  const int rows = (static_cast<int>(std::clamp<std::uint64_t>(planes_.cells() >> 18, 16, 127)) / 3 * 3) + 1;
  const Grid& grid = planes_.grid();
  for (const Rates& field : rates) {
    fused_kernel_->launch(strips_of(grid, fused_span, rows), planes_.fields, planes_.next_fields, fault, grid,
                          field, step_number, rows);
  }
  std::swap(planes_.fields, planes_.next_fields);
}

}  // namespace myxo
