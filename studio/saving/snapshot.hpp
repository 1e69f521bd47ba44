#pragma once

#include "studio/saving/packed_scene.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// All of a snapshot but the state. It needs the simulation no more, so another thread may write it.
class Snapshot {
 public:
  explicit Snapshot(const RunDescription& description);

  void write(const Path& file, const std::function<void(StateWriter&)>& write_state) const;
  // Of the loaded files that it leaves out.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void take_down(const RunDescription& description);

  std::string scene_;
  std::vector<NamedFile> files_;
  std::vector<Override> values_;  // Those that are no longer as they began.
  std::vector<std::string> warnings_;
  bool is_replayable_ = false;
};

PackedScene read_snapshot_scene(const Path& file);

// Gives a simulation of the unpacked scene the snapshot's values and state. Returns whether the scene's
// take leads there.
bool restore_snapshot(Simulation& simulation, const Scene& scene);
// Then applies the scene's own settings, and refuses those that only a start could take up. Returns the names
// of the ones that change the run.
std::vector<std::string> change_settings(Parameters& parameters, const Scene& scene);

}  // namespace myxo
