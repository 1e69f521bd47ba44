#pragma once

#include "app/live/scene_watch.hpp"
#include "app/live/trial.hpp"

namespace myxo {

// A scene that the user has asked for, on its way in. If it brings a file of rules, they need the user's
// trust and then a trial.
class Arrival {
 public:
  struct Admitted {
    Scene scene;
    SceneWatch watch;
  };

  explicit Arrival(Device& device) : trial_(device) {}

  // Takes the place of any scene that is waiting.
  void receive(const Scene& scene);
  void turn_away();
  // Null if none is waiting.
  const Scene* scene() const { return scene_ ? &*scene_ : nullptr; }
  // The rules that await `approve` or `turn_away`, or null.
  const SceneText* question() const { return scene_ && !is_approved_ ? watch_.rules() : nullptr; }
  void approve();

  // The scene, once it may be opened. Throws an Error if it has failed its trial.
  std::optional<Admitted> admit();

 private:
  void examine();

  Trial trial_;
  std::optional<Scene> scene_;
  SceneWatch watch_;
  bool is_approved_ = false;
  bool is_on_trial_ = false;
};

}  // namespace myxo
