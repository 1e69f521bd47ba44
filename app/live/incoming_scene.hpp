#pragma once

#include "app/live/scene_watcher.hpp"
#include "app/live/trial.hpp"

namespace myxo {

// A scene that the user has asked to open, and that is not open yet. If it has a file of rules, the user must
// trust them and they must pass a trial.
class IncomingScene {
 public:
  struct Ready {
    Scene scene;
    SceneWatcher watcher;
  };

  explicit IncomingScene(Device& device) : trial_(device) {}

  // Replaces any scene that is waiting.
  void receive(const Scene& scene);
  void cancel();
  // Null if no scene is waiting.
  const Scene* scene() const { return scene_ ? &*scene_ : nullptr; }
  // The rules that the user must `approve` or `cancel`, or null.
  const SceneText* untrusted_rules() const { return scene_ ? untrusted_ : nullptr; }
  void approve();

  // Returns the scene once it may be opened. Throws an Error if it has failed its trial.
  std::optional<Ready> take_if_ready();

 private:
  void check_trust();

  Trial trial_;
  std::optional<Scene> scene_;
  SceneWatcher watcher_;
  const SceneText* untrusted_ = nullptr;  // One of the watcher's texts.
  bool is_on_trial_ = false;
};

}  // namespace myxo
