#pragma once

#include <array>

#include "sim/agents/model/model.hpp"
#include "sim/fields/fault.h"

namespace myxo::agents {

// What went wrong on the device, for the lowest id in the first launch where anything did.
struct Fault {
  unsigned kind = fault_none;
  int line = 0;     // In the rules' file, or 0.
  int subject = 0;  // The index of a field or of a rule.
  std::uint32_t id = 0;
  glm::ivec2 cell{0, 0};
  std::uint64_t step = 0;

  // Whether the cause is a number that does not exist, such as the mean of no agents, rather than a mistake.
  bool is_undefined_value() const;
  Error explain(const Model& model) const;
};

// The buffer in which kernels report faults, and note what deserves a warning. kernel_types.h has its layout.
class FaultLog {
 public:
  // Each warning is added to `warnings`, unless it is there already.
  FaultLog(Device& device, const Model& model, std::vector<std::string>& warnings);

  const Buffer& buffer() const { return buffer_; }

  void warn(const Place& place, std::string_view text);

  // Waits for the device. Notes that have the flags in `excused` never lead to a warning.
  void read(unsigned excused = 0);
  // These report what the last `read` found. `record` is faults_of_run, faults_of_measures or
  // faults_of_colours.
  bool has_fault(int record) const { return records_.at(record).launch != 0; }
  std::optional<Fault> take_fault(int record);

 private:
  const Model& model_;
  std::vector<std::string>& warnings_;
  std::array<FaultRecord, fault_records> records_{};
  std::vector<std::uint32_t> handled_;  // For each line, the flags that need no further warning.
  Buffer buffer_;
};

}  // namespace myxo::agents
