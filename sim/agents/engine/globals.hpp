#pragma once

#include "sim/agents/engine/engine_kernels.hpp"
#include "sim/agents/model/global_layout.hpp"

namespace myxo::agents {

// The world's own variables on the device, and the other values that pass between the host and the rules.
class Globals {
 public:
  Globals(EngineKernels& kernels, const Model& model);

  const Buffer& buffer() const { return buffer_; }
  // One word for each of the model's globals.
  std::vector<std::uint32_t> words() const { return buffer_.read<std::uint32_t>(layout_.first_count); }
  void set_words(const std::vector<std::uint32_t>& words) { buffer_.write(words); }
  // Adds to each global what rules have summed up for it.
  void commit();

  // What rules read of the breeds and of the statistics.
  void publish_counts(const std::vector<std::uint32_t>& counts) {
    buffer_.write(counts, layout_.first_count);
  }
  // NaN stands for no value.
  void publish_statistic(int statistic, double value, bool is_whole);
  // The result of the last statistic of the whole world.
  template <class Number>
  Number measured() const {
    return buffer_.read_one<Number>(layout_.measured);
  }

  // Rules set this flag by calling `halt`.
  bool halt_flag() const { return buffer_.read_one<std::uint32_t>(layout_.halt) != 0; }
  void set_halt_flag(bool is_set) { buffer_.write(std::vector{is_set ? 1U : 0U}, layout_.halt); }
  bool take_halt_flag();

 private:
  EngineKernels& kernels_;
  GlobalLayout layout_;
  Buffer buffer_;
  Buffer types_;
};

}  // namespace myxo::agents
