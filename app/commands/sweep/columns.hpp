#pragma once

#include "app/commands/sweep/plan.hpp"
#include "base/csv.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// Every row of a run but its last is `running`.
enum class RunStatus : std::uint8_t { running, done, until, halted, fault };

std::string_view name_of(RunStatus status);

// A run as it stands at one step.
struct Reading {
  std::uint64_t step = 0;
  std::vector<Measure> measures;
  std::optional<std::uint64_t> hash;
  RunStatus status = RunStatus::running;
  std::string message;
};

// What a sweep's rows hold, and so how to tell them from any others. A row is always one line.
class SweepColumns {
 public:
  SweepColumns(const SweepPlan& plan, std::vector<std::string> measures, std::uint64_t model_hash,
               std::uint64_t sweep_hash);

  std::string header() const;
  std::string row(std::uint64_t run, const Reading& reading) const;

  // How each row of the run begins.
  std::string opening(std::uint64_t run) const { return cells_naming(run).cells() + ","; }
  // Whether a row, without its line end, is of this sweep and says that its run goes on.
  bool is_of_sweep(std::string_view row) const { return row.ends_with(ending_); }
  bool is_running(std::string_view row) const { return row.ends_with(running_ending_); }

 private:
  CsvRow cells_naming(std::uint64_t run) const;

  const SweepPlan& plan_;
  std::vector<std::string> measures_;
  std::string ending_;
  std::string running_ending_;
};

}  // namespace myxo
