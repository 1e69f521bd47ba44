#pragma once

#include "sim/parameters/parameters.hpp"
#include "studio/sweep/options.hpp"

namespace myxo {

// A parameter, and the values that a sweep gives it.
struct Axis {
  std::string name;
  std::vector<Value> values;
};

// Every `count`th run, from the `first`. Interleaving shares the slow parts of a sweep among all shards.
struct Shard {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  // Parses "I/N".
  static Shard parse(const std::string& text);
};

// The parameters and the seed of each run. Runs count from 1. The repeat changes fastest, and then the last
// axis.
class SweepPlan {
 public:
  // Refuses any value that its parameter does not allow. `settings` are those that `scene` has been given.
  SweepPlan(Parameters scene, const std::vector<Override>& varied, std::uint64_t repeats,
            std::vector<Override> settings = {});

  const std::vector<Axis>& axes() const { return axes_; }
  std::uint64_t runs() const { return runs_; }
  std::uint64_t repeats() const { return repeats_; }

  std::uint64_t repeat_of(std::uint64_t run) const { return ((run - 1) % repeats_) + 1; }
  const Value& value_of(std::uint64_t run, std::size_t axis) const;
  std::int64_t seed_of(std::uint64_t run) const;
  Parameters parameters_of(std::uint64_t run) const;

 private:
  void add_axis(const Override& varied);

  Parameters scene_;
  std::vector<Override> settings_;
  std::vector<Axis> axes_;
  std::uint64_t repeats_;
  std::uint64_t runs_;
};

}  // namespace myxo
