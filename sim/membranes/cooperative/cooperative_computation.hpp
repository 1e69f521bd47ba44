#pragma once

#include "sim/membranes/cooperative/runs.hpp"
#include "sim/membranes/engine/computation.hpp"

namespace myxo::membranes {

inline constexpr std::int64_t most_repeats = 10'000;

// A system with cooperative rules, in one run or several. Its measures and its hash are of all the runs, and
// everything else tells of the first. A membrane's position is its number in order of birth.
class CooperativeComputation final : public Computation {
 public:
  // A `saved` state brings its own seeds and interval.
  CooperativeComputation(Device& device, const System& system, const Network& network,
                         const RunsOptions& options, StateReader* saved = nullptr);

  void advance(std::uint64_t most, Carpet& carpet) override;
  std::uint64_t steps_done() const override { return runs_.steps_done(); }
  bool halted() const override { return runs_.halted(); }
  const std::vector<Firing>& fired() const override { return fired_; }
  std::vector<Flow> traffic() override;

  const Tree& tree() override;
  std::uint64_t reshapes() const override { return runs_.first_record().reshapes; }

  Multiset environment() override;
  Multiset contents(std::uint32_t position) override;
  Multiset totals() override;
  std::vector<std::uint64_t> label_counts() override;
  void count_into(Buffer& counts, Object object) override;
  Configuration configuration() override;

  std::vector<Measure> measures(const std::vector<ObjectMeasure>& counted) override;
  std::uint64_t hash() override;
  void save(StateWriter& writer) override;

 private:
  const StoredRun& first_run(bool with_contents);
  // Leaves out the environment.
  std::span<const StoredCell> first_run_membranes(bool with_contents);
  Configuration configuration_of(const StoredRun& run) const;
  // The number of positions. It leaves out the outside of the skin.
  std::uint32_t positions() const { return runs_.first_record().cells; }
  void note_firings(std::span<const std::uint64_t> firings);

  Device& device_;
  const System& system_;
  const Network& network_;
  RunsOptions options_;
  Runs runs_;
  std::vector<std::uint64_t> firings_;  // Of the last step, for each of the network's `rules`.
  std::vector<Firing> fired_;
  std::vector<ObjectMeasure> counted_;

  // These are read from the device when they are first wanted after a step.
  std::optional<StoredRun> first_run_;
  bool has_contents_ = false;
  bool is_tree_current_ = false;
  Tree tree_;
};

}  // namespace myxo::membranes
