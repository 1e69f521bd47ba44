#pragma once

#include "sim/fields/planes.hpp"

namespace myxo {

// Three kernels give the same bits for a field's step: the plain one, one for a GPU and one for a CPU.
enum class Diffuser : std::uint8_t { cells, strips, runs };

Diffuser diffuser_for(const DeviceInfo& device, Engine engine);
// Whether the device's compiler can be trusted with fused.cl.
bool can_fuse_steps(const DeviceInfo& device);

// Steps the fields of some planes: it adds their deposits, diffuses them and lets them evaporate.
class Diffusion {
 public:
  Diffusion(Device& device, Planes& planes, Diffuser diffuser);

  static std::vector<std::uint64_t> buffer_sizes(const PlaneRegistry& registry, Size size);

  // Takes one step of every field, and leaves the deposits clear. An overflow is reported in `fault`.
  void step(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number);
  // Takes `fused_steps` steps of every field in one pass over it. There must be no deposits and no walls.
  void step_fused(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number);
  // Whether that is the faster way for this world on this device.
  bool gains_by_fusing() const;

 private:
  void step_in_3d(std::span<const Rates> rates, const Buffer& fault, std::uint64_t step_number);

  Device& device_;
  Planes& planes_;
  Diffuser diffuser_;
  const Kernel& kernel_;
  std::optional<Kernel> fused_kernel_;  // Compiled when it is first needed.
  // diffuse.cl explains these.
  Buffer old_deposits_;
  Buffer dirty_masks_;
  Buffer old_dirty_masks_;
};

}  // namespace myxo
