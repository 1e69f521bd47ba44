#pragma once

#include <span>

#include "compute/device.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Kernel code that declares `Params`, a struct of the model's own parameters, and the names of their choices.
std::string declare_params(const Model& model, const Parameters& parameters);

// The model's own parameters as kernels take them.
class PackedParams {
 public:
  // Pictures go to the device only when they have changed. If there is no room, the old values stay.
  // Returns whether a number has changed.
  bool update(Device& device, const Model& model, const Parameters& parameters);

  // A `Params`.
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words_)); }
  // Laid out as param_types.cl says. It is empty in a model without an image.
  const Buffer& pictures() const { return pictures_; }

 private:
  std::vector<std::uint32_t> words_;
  std::vector<Picture> uploaded_;
  Buffer pictures_;
};

}  // namespace myxo::agents
