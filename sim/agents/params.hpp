#pragma once

#include "sim/agents/model.hpp"

namespace myxo {

// The `Params` of a model's program, and the names of its choices.
std::string declare_params(const Model& model, const Parameters& parameters);

// The values of the model's own parameters, as its kernels take them.
class PackedParams {
 public:
  void update(Device& device, const Model& model, const Parameters& parameters);
  std::span<const std::byte> bytes() const { return std::as_bytes(std::span(words_)); }
  const Buffer& pictures() const { return pictures_; }

 private:
  std::vector<std::uint32_t> words_;
  Buffer pictures_;
};

}  // namespace myxo
