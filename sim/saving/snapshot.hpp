#pragma once

#include "sim/saving/account.hpp"
#include "sim/saving/packed_scene.hpp"

namespace myxo {

// All of a snapshot but the state. It needs the simulation no more, so another thread may write it.
class Snapshot {
 public:
  explicit Snapshot(const Account& account);

  void write(const Path& file, const std::function<void(StateWriter&)>& write_state) const;

 private:
  void take_down(const Account& account);

  std::string scene_;
  std::vector<NamedFile> files_;
  std::vector<Override> values_;  // Those that are no longer as they began.
  bool is_replayable_ = false;
};

PackedScene read_snapshot_scene(const Path& file);

// Gives a simulation of the unpacked scene the snapshot's values and state. Returns whether the scene's
// take leads there. The scene's own settings are checked, and left for the caller to apply.
bool restore_snapshot(Simulation& simulation, const Scene& scene);

}  // namespace myxo
