#pragma once

#include "sim/agents/engine/run_context.hpp"

namespace myxo::agents {

// Turns what rules print into lines of text, in the order of the agents' ids. runtime/print.cl describes the
// buffer.
class PrintLog {
 public:
  // After this many lines, a run prints no more.
  static constexpr std::size_t most_lines = 1000;

  explicit PrintLog(const RunContext& context) : context_(context) {}

  // Call these before and after the launch of a rule that prints.
  void prepare();
  void collect(RuleId rule, std::uint64_t step, Size world);
  // It is empty once printing has stopped.
  const Buffer& buffer() const { return buffer_; }

 private:
  void add(const std::string& line);

  const RunContext& context_;
  Buffer buffer_;
  std::size_t lines_ = 0;
};

}  // namespace myxo::agents
