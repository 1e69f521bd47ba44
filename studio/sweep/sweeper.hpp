#pragma once

#include "studio/run.hpp"
#include "studio/sweep/columns.hpp"
#include "studio/sweep/condition.hpp"
#include "studio/sweep/options.hpp"

namespace myxo {

// What all the runs of a sweep share, and how one of them is done.
class Sweeper {
 public:
  using RowHandler = std::function<void(const std::string& row)>;

  Sweeper(Run& first, const Scene& scene, const SweepOptions& options);

  const SweepPlan& plan() const { return plan_; }
  const SweepColumns& columns() const { return columns_; }

  // Restarts `run` as the run with this number, and takes it to its end. Several threads may do so at once.
  RunStatus perform(Run& run, std::uint64_t number, const RowHandler& add_row) const;

 private:
  SweepColumns make_columns(Run& run, std::uint64_t model_hash);
  std::uint64_t most_steps(const Run& run) const;
  std::uint64_t hash_sweep(Run& run, std::uint64_t hash) const;
  RunStatus status(Run& run, bool is_last_step) const;
  static SweepRow read(Simulation& world, RunStatus status);
  SweepRow step_to_end(Run& run, std::uint64_t number, const RowHandler& add_row) const;

  const SweepOptions& options_;
  SweepPlan plan_;
  std::vector<Condition> conditions_;
  SweepColumns columns_;
};

}  // namespace myxo
