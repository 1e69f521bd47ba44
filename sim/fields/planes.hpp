#pragma once

#include "compute/tally.hpp"
#include "sim/capsule.h"
#include "sim/fields/grid.h"
#include "sim/simulation.hpp"

namespace myxo {

// How many planes of each kind a world has.
struct GroundPlan {
  Size size;
  int fields = 0;
  int deposit_planes = 0;
  int layers = 0;

  int pitch() const { return (size.width + 3) / 4 * 4; }
  std::uint64_t cells() const { return static_cast<std::uint64_t>(pitch()) * size.height; }
  // The rows of a strip of diffuse.cl. Long ones read less twice over, but a small world needs short ones to
  // keep a GPU busy.
  int strip_rows() const;
  std::vector<std::uint64_t> buffer_sizes() const;
};

// A field (float32), a layer (int32) or the walls (uint8).
struct PlaneId {
  ElementType type = ElementType::float32;
  int index = 0;
};

enum class Slope : std::uint8_t { maximum, minimum, gradient_x, gradient_y };

// The kernels for a field's step, which give the same bits: the plain one, a card's and a CPU's.
enum class Diffuser : std::uint8_t { cells, strips, runs };

Diffuser diffuser_for(const DeviceInfo& device, Engine engine);
// Whether the device's compiler can be trusted with the kernel of a leap.
bool can_fuse_steps(const DeviceInfo& device);

Capsule capsule_of(const Stroke& stroke);

// The cells of a world: its pheromone fields, its layers of whole numbers, and its walls.
// After every call here `closed` agrees with the walls and edges, and walls hold no scent.
class Planes {
 public:
  Planes(Device& device, const GroundPlan& plan, Diffuser diffuser);

  const Grid& grid() const { return grid_; }
  const GroundPlan& plan() const { return plan_; }
  void set_edges(bool wraps_x, bool wraps_y);
  // Call after writing to `walls`.
  void walls_changed();

  // The steps are in diffusion.cpp.
  // One step of every field. Deposits are added and cleared.
  void diffuse(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step);
  // Whether `leap` suits this world and this device.
  bool gains_by_leaping() const;
  // `fused_steps` steps of every field in one pass over it. There must be no deposits and no walls.
  void leap(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step);

  void commit_layers();
  void brush(PlaneId id, const Capsule& stroke, float amount);

  Plane plane(PlaneId id) const;
  Plane deposit_plane(int index) const;
  // Overwritten by the next step.
  Plane slopes(int field, Slope kind);

  // Values in rows from the top, with no padding. A double holds any element exactly.
  static std::vector<double> read(const Plane& plane);
  void write(PlaneId id, std::span<const double> values);
  // From any ground of this size, to a plane of this one. Both have elements of 32 bits.
  void copy(const Plane& from, const Plane& to);
  double read_cell(PlaneId id, glm::ivec2 cell) const;

  Buffer fields;
  Buffer next_fields;
  Buffer deposits;
  Buffer layers;
  Buffer layer_changes;
  Buffer walls;
  Buffer closed;

 private:
  // By default, everywhere.
  void close_neighbours(glm::ivec2 corner = {0, 0}, glm::ivec2 size = {INT32_MAX, INT32_MAX});

  Device& device_;
  GroundPlan plan_;
  Grid grid_;
  Diffuser diffuser_;
  // See diffuse.cl.
  Buffer old_deposits_;
  Buffer stains_;
  Buffer old_stains_;
  Kernel diffuse_;
  std::optional<Kernel> leap_;
  Kernel close_neighbours_;
  Kernel commit_layers_;
  Kernel find_slopes_;
  Kernel brush_plane_;
  Kernel copy_plane_;
};

}  // namespace myxo
