#include "app/window/application_parts.hpp"

#include <utility>

namespace myxo {

ApplicationParts::ApplicationParts(Device& compute_device, const WindowOptions& options, SceneWatcher watcher)
    : device(compute_device),
      interop(options.interop),
      session(device, options.scene, messages),
      reloads(device, session.scene, session.faults, session.loader, options.scene, std::move(watcher)),
      window({.size = options.size,
              .scales_with_display = !options.ui_scale,
              .fits_monitor = options.fits_monitor}),
      gui(window, options.ui_scale),
      viewport(device, session.scene, session.playback, options.interop) {}

std::vector<std::string> ApplicationParts::features_in_use() {
  std::vector<std::string> names;
  for (const auto& [name, is_on] : {std::pair{"playing", session.playback.is_playing()},
                                    {"rewinding", session.playback.is_seeking()},
                                    {"panels", visible.panels},
                                    {"presentation", visible.presentation},
                                    {"variations", variations.is_open()},
                                    {"comparison", comparison.is_open()},
                                    {"editor", reloads.is_editor_open()},
                                    {"timeline", session.scene.is_timeline_open()},
                                    {"plots", plots.is_open()},
                                    {"shortcuts", visible.shortcuts},
                                    {"typing", Gui::is_typing()},
                                    {"trial", reloads.live().is_on_trial()},
                                    {"opening", reloads.incoming().scene() != nullptr},
                                    {"dialog", file_dialog.is_open()},
                                    {"recording", capture.is_recording()},
                                    {"rendering", render.is_running()},
                                    {"full screen", window.is_full_screen()}}) {
    if (is_on) names.emplace_back(name);
  }
  return names;
}

}  // namespace myxo
