#pragma once

#include "sim/agents/engine/world.hpp"
#include "sim/agents/look/paint_types.h"
#include "sim/agents/look/volume_types.h"

namespace myxo::agents {

// Paints a world in three dimensions, for a Look. The planes become voxels, through which a ray is traced for
// each pixel. A live frame traces only as many pixels as there is time for, and later frames of the same
// picture add the rest.
class VolumeLook {
 public:
  // What the Look keeps for worlds of both kinds. See Look::update_palette.
  struct Colours {
    const Buffer& palette;
    const Buffer& levels;
  };

  VolumeLook(Device& device, const Model& model, const Parameters& parameters);

  // `has_changed` says that the world, its levels or a parameter other than the camera's are not as they last
  // were.
  void paint_lit(World& world, const Canvas& canvas, const Colours& colours, bool has_changed);
  void paint_plain(const World& world, const Canvas& canvas, const Colours& colours);
  bool is_refining() const { return has_passes_left_ || is_coarse_; }

 private:
  Sight sight_of(const View& view, Size world, bool is_cut) const;
  VolumeStyle style_for(const Canvas& canvas, Size world) const;
  void make_room(const Planes& planes, const VolumeStyle& style, std::uint64_t most);
  void make_voxels(World& world, const Colours& colours, const VolumeStyle& style);
  void trace(const Canvas& canvas, const Sight& sight, const VolumeStyle& style);
  void draw_agents(World& world, const Canvas& canvas, const Colours& colours, const Sight& sight);

  Device& device_;
  const Model& model_;
  const Parameters& parameters_;
  KernelSet kernels_;

  Voxels voxels_{};
  View traced_view_;
  TracePass pass_{1, 0};           // The last that was traced.
  double milliseconds_a_ray_ = 0;  // As measured on live frames.
  bool has_passes_left_ = false;
  bool is_coarse_ = false;  // Whether the voxels are to be made again, finer, once the world rests.

  Buffer clouds_;  // Each of these two is empty if the picture has no use for it.
  Buffer solids_;
  Buffer bricks_;
  Buffer shade_;
  Buffer lighting_;
  Buffer traced_;
  Buffer depths_;
  Buffer splats_;
};

}  // namespace myxo::agents
