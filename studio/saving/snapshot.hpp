#pragma once

#include "studio/saving/packed_scene.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// Everything in a snapshot but the world's state. It does not refer to the simulation, so another thread may
// write it.
class Snapshot {
 public:
  explicit Snapshot(const RunDescription& description);

  void write(const Path& file, const std::function<void(StateWriter&)>& write_state) const;
  // A warning for each loaded file that the snapshot leaves out.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void collect(const RunDescription& description);

  std::string scene_;
  std::vector<NamedFile> files_;
  std::vector<Override> values_;  // The parameters that differ from their initial values.
  std::vector<std::string> warnings_;
  bool is_replayable_ = false;
};

PackedScene read_snapshot_scene(const Path& file);

// Restores the snapshot's values and state into a simulation of its unpacked scene. Returns whether the
// scene's take leads to that state.
bool restore_snapshot(Simulation& simulation, const Scene& scene);
// Applies the settings from the command line to a restored simulation, and refuses any that would need a
// restart. Returns the names of the live parameters among them.
std::vector<std::string> change_settings(Parameters& parameters, const Scene& scene);

}  // namespace myxo
