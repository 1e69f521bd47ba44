#pragma once

#include "app/window/session/open_scene.hpp"

namespace myxo {

// Remembers the fault that last stopped the rules, and reverts the changes of parameters that may have caused
// it.
class RuleFaults {
 public:
  explicit RuleFaults(OpenScene& scene) : scene_(scene) {}

  // The error that last stopped a step or a button. It stays until the run gets past it, restarts or is
  // reloaded.
  const std::optional<Error>& last() const { return fault_; }
  void clear();
  // Like Messages::attempt, for work that runs the rules.
  bool attempt(const std::function<void()>& work);
  // Like `attempt`, for steps. If they fail, the untested changes are reverted.
  bool attempt_steps(std::uint64_t count);

  // A change of a live parameter is untested until a step or a reset has run with it.
  void note_untested_change(const Parameters& before);
  void forget_untested_changes() { tested_.reset(); }
  // Without this, a value that the simulation cannot use would make every later step fail too.
  void revert_untested_changes();

 private:
  OpenScene& scene_;
  std::optional<Error> fault_;
  std::uint64_t fault_step_ = 0;
  std::optional<Parameters> tested_;  // The values before the first untested change.
};

}  // namespace myxo
