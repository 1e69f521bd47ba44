#include "sim/agents/engine/placement.hpp"

namespace myxo::agents {

Placement::Placement(EngineKernels& kernels, const Planes& planes, Population& population)
    : kernels_(kernels),
      planes_(planes),
      population_(population),
      any_in_wall_(kernels.device().buffer(sizeof(std::uint32_t))) {}

void Placement::create(const LaunchInfo& launch) {
  const FreeIds& ids = population_.grow(launch.count);
  kernels_.launch_light("create_agents", launch.count, population_.bodies, population_.state,
                        population_.initial_state, population_.words(), planes_.walls, planes_.grid(), launch,
                        ids.taken, ids.free_before, ids.length, any_in_wall_);
}

bool Placement::move_out_of_walls(const LaunchInfo& launch) {
  const Grid& grid = planes_.grid();
  if (grid.has_walls == 0 || any_in_wall_.read_one<std::uint32_t>() == 0) return true;
  const auto spans = static_cast<std::uint32_t>((planes_.cells() / open_span) + 1);
  Buffer open_before;
  kernels_.device().reserve(open_before, sizeof(std::uint32_t) * (spans + 1));
  kernels_.launch_light("count_open_patches", spans, planes_.walls, grid, spans, open_before);
  kernels_.prefix_sum(open_before, spans + 1);
  if (open_before.read_one<std::uint32_t>(spans) == 0) return false;
  kernels_.launch_light("move_out_of_walls", launch.count, population_.bodies, planes_.walls, grid, launch,
                        spans, open_before);
  kernels_.device().finish();
  return true;
}

std::uint32_t Placement::set_apart(const LaunchInfo& launch, const Buffer& head_counts) {
  const Grid& grid = planes_.grid();
  Buffer free_before;
  kernels_.device().reserve(free_before, sizeof(std::uint32_t) * (cells_to_scan(planes_) + 1));
  const auto count = static_cast<std::uint32_t>(planes_.size().cells());
  kernels_.launch_light("flag_free_patches", count, planes_.walls, head_counts, grid, launch, count,
                        free_before);
  kernels_.prefix_sum(free_before, count + 1);
  kernels_.launch_light("set_apart", count, population_.bodies, grid, launch, count, free_before);
  return free_before.read_one<std::uint32_t>(count);
}

void Placement::move_under(const Capsule& stroke, const LaunchInfo& launch) {
  kernels_.launch_light("place_under_stroke", launch.count, population_.bodies, planes_.walls, planes_.grid(),
                        launch, stroke);
}

}  // namespace myxo::agents
