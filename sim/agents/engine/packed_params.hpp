#pragma once

#include <span>

#include "compute/device.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// The model's own parameters as kernels take them.
class PackedParams {
 public:
  // Pictures go to the device only when they have changed. If there is no room, the old values stay.
  // Returns whether a number has changed.
  bool update(Device& device, const Model& model, const Parameters& parameters);

  // The struct `Params`, which prelude.cpp writes for the model.
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words_)); }
  // param_types.cl gives the layout. The buffer is empty if no parameter is an image.
  const Buffer& pictures() const { return pictures_; }
  // The numbers of the parameters that are arrays, one after another, and then the struct `MoreParams`.
  const Buffer& table() const { return table_; }

 private:
  std::vector<std::uint32_t> words_;
  std::vector<Picture> uploaded_;
  Buffer pictures_;
  std::vector<std::uint32_t> table_words_;
  Buffer table_;
};

}  // namespace myxo::agents
