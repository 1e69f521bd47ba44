#pragma once

#include <array>

#include "sim/agents/engine/run_context.hpp"
#include "sim/fields/fault.h"

namespace myxo::agents {

// What went wrong on the device, for the lowest id in the first launch where anything did.
struct Fault {
  unsigned kind = fault_none;
  int site = 0;     // Among those of the rule.
  int subject = 0;  // The index of a field or of a rule.
  std::uint32_t id = 0;
  std::uint32_t place = 0;  // See `fault_place` in grid.cl.
  std::uint64_t step = 0;

  // Whether the cause is a number that does not exist, such as the mean of no agents, rather than a mistake.
  bool is_undefined_value() const;
  Error explain(const RunContext& context) const;
};

// The buffer in which kernels report faults, and note what deserves a warning. kernel_types.h has its layout.
class FaultLog {
 public:
  explicit FaultLog(const RunContext& context);

  const Buffer& buffer() const { return buffer_; }

  // Where the notes of a rule begin.
  std::uint32_t first_note(RuleId rule) const { return first_notes_.at(rule); }

  // Adds to the warnings of the context, unless it is there already.
  void warn(const Place& place, std::string_view text);

  // Waits for the device. Notes that have the flags in `excused` never lead to a warning.
  void read(unsigned excused = 0);
  // These report what the last `read` found. `record` is faults_of_run, faults_of_measures or
  // faults_of_colours.
  bool has_fault(int record) const { return records_.at(record).launch != 0; }
  std::optional<Fault> take_fault(int record);

 private:
  // The notes of all the sites on one line of the rules are judged together.
  struct Line {
    Location where;
    std::uint32_t handled = 0;  // The flags that need no further warning.
  };

  const RunContext& context_;
  std::vector<std::uint32_t> first_notes_;
  std::vector<Line> lines_;
  std::vector<std::size_t> line_of_note_;
  std::array<FaultRecord, fault_records> records_{};
  Buffer buffer_;
};

}  // namespace myxo::agents
