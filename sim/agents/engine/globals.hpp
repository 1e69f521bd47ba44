#pragma once

#include "compute/kernel_set.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Where each part lies in the one buffer of words that rules read as `globals`. The model's own come first.
struct GlobalWords {
  explicit GlobalWords(const Model& model);

  std::uint32_t first_count;    // Of each breed.
  std::uint32_t first_measure;  // For the rules that read measures.
  std::uint32_t measured;       // The result of a measure of the whole world.
  std::uint32_t halt;
  std::uint32_t first_sum;  // What rules add to the globals.
};

// The world's own variables, and what else the host has to tell its rules.
class Globals {
 public:
  Globals(Device& device, const Model& model);

  const Buffer& buffer() const { return buffer_; }
  std::vector<std::uint32_t> words() const { return buffer_.read<std::uint32_t>(at_.first_count); }
  void set_words(const std::vector<std::uint32_t>& words) { buffer_.write(words); }
  // Adds what the rules have added.
  void commit();

  void tell_counts(const std::vector<std::uint32_t>& counts) { buffer_.write(counts, at_.first_count); }
  void tell_measure(std::size_t measure, double value);
  float measured() const { return buffer_.read_one<float>(at_.measured); }
  // Whether a rule has called `halt` since this was last asked.
  bool take_halt();

 private:
  GlobalWords at_;
  Buffer buffer_;
  Buffer kinds_;
  KernelSet kernels_;
};

}  // namespace myxo::agents
