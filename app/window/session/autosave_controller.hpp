#pragma once

#include "app/live/autosave.hpp"
#include "app/window/session/run_origin.hpp"

namespace myxo {

// Autosaves the run while it changes, and keeps a recoverable copy whenever unsaved changes would be lost.
class AutosaveController {
 public:
  AutosaveController(OpenScene& scene, const LiveScene& live, RunOrigin& origin)
      : scene_(scene), live_(live), origin_(origin) {}

  // Removes old autosaves, and starts to protect the open scene.
  void begin();
  // Call this once a frame.
  void update(WakeTimer& wake_timer);
  // Call one of these two as the window closes.
  void end();
  void end_after_error();

 private:
  RecoveryInfo describe_run(RecoveryInfo::Ending ending) const;
  void autosave();
  void keep(RecoveryInfo::Ending ending);
  void keep_before(OpenScene::Discard discard);

  OpenScene& scene_;
  const LiveScene& live_;
  RunOrigin& origin_;
  Autosave autosave_;
  std::uint64_t saved_revision_ = 0;
  std::optional<double> due_;
  bool has_autosaved_ = false;
  bool has_failed_ = false;
  bool has_refused_to_leave_ = false;
};

}  // namespace myxo
