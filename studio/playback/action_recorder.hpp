#pragma once

#include "studio/playback/rewinder.hpp"

namespace myxo {

// Applies the user's actions to the world and adds them to the take. Acting after a rewind drops the rest of
// the take.
class ActionRecorder {
 public:
  ActionRecorder(ScriptPlayer& player, const ViewRecorder& view, Checkpoints& checkpoints, Rewinder& rewinder)
      : player_(player), view_(view), checkpoints_(checkpoints), rewinder_(rewinder) {}

  void act(Action action);
  void stamp(const std::string& pattern, glm::dvec2 place);
  // Exchanges the take's actions from `first` on with `others`, and rewinds to before they differ. Returns
  // false if the run cannot go back that far.
  bool exchange(std::size_t first, std::vector<Action>& others);

 private:
  void drop_future();

  ScriptPlayer& player_;
  const ViewRecorder& view_;
  Checkpoints& checkpoints_;
  Rewinder& rewinder_;
};

}  // namespace myxo
