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
  // Removes the last stroke or stamp from the take, and rewinds to before it. Returns false if there is none,
  // or if the run cannot go back that far.
  bool undo();

 private:
  void drop_future();

  ScriptPlayer& player_;
  const ViewRecorder& view_;
  Checkpoints& checkpoints_;
  Rewinder& rewinder_;
};

}  // namespace myxo
