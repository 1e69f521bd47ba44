#pragma once

#include "app/window/explore/comparison.hpp"
#include "app/window/explore/variations.hpp"
#include "app/window/panels/diagnostics.hpp"
#include "app/window/panels/layout.hpp"
#include "app/window/session/autosave_controller.hpp"
#include "app/window/session/plots.hpp"
#include "app/window/session/save_controller.hpp"
#include "app/window/session/session.hpp"
#include "app/window/toolkit/gui.hpp"
#include "app/window/toolkit/input_queue.hpp"
#include "app/window/view/agent_tracker.hpp"
#include "app/window/view/background_render.hpp"
#include "app/window/view/capture.hpp"
#include "app/window/view/pattern_clipboard.hpp"
#include "app/window/window.hpp"

namespace myxo {

// Builds and connects everything in the window but its panels. Only the application, the panels' wiring and
// the table of shortcuts see all of it. Each part is given the parts above it that it uses, and the session
// comes before the native window so that a bad scene is refused before a window appears.
struct ApplicationParts {
  ApplicationParts(Device& compute_device, const WindowOptions& options)
      : ApplicationParts(compute_device, options, SceneWatcher(options.scene)) {}
  ApplicationParts(Device& compute_device, const WindowOptions& options, SceneWatcher watcher);

  // The names that the diagnostics list under "In use".
  std::vector<std::string> features_in_use();

  Device& device;
  bool interop;
  Messages messages;
  Session session;
  ReloadController reloads;

  NativeWindow window;
  InputQueue input{window};
  Gui gui;
  RateMeter rates;
  WakeTimer wake_timer;
  CardLayout cards;
  Visibility visible;

  Viewport viewport;
  CameraController camera{session.scene, viewport};
  AgentTracker tracker{session.scene, session.playback, viewport, camera};
  ToolController tools{session.scene, session.playback, session.editor, viewport, camera};
  Variations variations{device, session, interop};
  Comparison comparison{device, session};
  Plots plots{session.scene, session.playback};
  MusicPlayer music{session.scene, session.playback, session.keyframes};
  Capture capture{device, session.scene, viewport, music};
  BackgroundRender render{device, session.scene, viewport, music};

  FileDialog file_dialog;
  OpenController opener{session.loader, file_dialog, messages};
  PatternClipboard clipboard{session.scene, tools, opener};
  RecentFiles recent;
  RecoveryOffer recovery{session.playback, session.loader, messages};
  RunOrigin origin{session.scene, session.playback, reloads, recent, recovery};
  AutosaveController autosaves{session.scene, reloads.live(), origin};
  SaveController saves{session.scene, reloads.live(), origin, recent, file_dialog};
  Diagnostics diagnostics{
      device, window, gui, session.scene, viewport, cards, [this] { return features_in_use(); }};
};

}  // namespace myxo
