#include "app/window/application.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "app/live/preferences.hpp"
#include "app/window/shortcuts.hpp"
#include "app/window/toolkit/quit_signals.hpp"
#include "base/median.hpp"

namespace myxo {
namespace {

// ImGui takes a frame to measure a new panel, and a click shows its result a frame later.
constexpr int settling_frames = 3;
// The first frame after an idle spell counts as this long.
constexpr double nominal_seconds = 1.0 / 60;
// No event tells the window that the dialog's process has ended, so an idle window polls this often.
constexpr double dialog_poll_interval = 0.1;

}  // namespace

Application::Application(Device& device, const WindowOptions& options) : parts_(device, options) {
  // The first frame is made out of sight, since its kernels may take seconds to compile.
  take_input(0);
  parts_.viewport.paint(nominal_seconds);
  draw_panels();
  present(0);
  if (options.presents) parts_.visible.toggle_presentation();
  if (options.shows_variations) parts_.variations.set_open(true);
  session_.playback.set_playing(!options.paused);
  if (options.next_scene) session_.loader.request(*options.next_scene);
  for (const std::string& note : device.notes()) parts_.messages.tell(note);
  parts_.window.show();
  frames_to_settle_ = settling_frames;
}

void Application::run() {
  const QuitSignals signals(parts_.window);
  parts_.recent.read();
  parts_.autosaves.begin();
  parts_.origin.update();
  parts_.autosaves.update(parts_.wake_timer);
  parts_.recovery.offer_at_launch(parts_.origin.name());
  parts_.reloads.mention_other_backup();
  try {
    loop();
  } catch (const std::exception&) {
    parts_.autosaves.end_after_error();
    throw;
  }
  parts_.autosaves.end();
  save_preferences();
  parts_.capture.finish();
}

void Application::loop() {
  parts_.window.set_vsync(true);
  const double refresh_rate = parts_.window.refresh_rate();
  FrameLimiter limiter;
  frame_began_ = now() - nominal_seconds;
  for (wait_for_work(); !is_closing(); wait_for_work()) {
    const double began = now();
    const double seconds = began - std::exchange(frame_began_, began);
    take_input(seconds);
    draw_panels();
    const std::uint64_t steps = advance(seconds);
    parts_.capture.record_frame();
    present(seconds);
    parts_.window.swap();
    parts_.input.wait(parts_.reloads.live().sleep_after(now() - began));
    limiter.wait(refresh_rate);
    if (session_.playback.is_playing()) parts_.rates.add_frame(now() - began, steps);
    poll_files();
    parts_.origin.update();
    parts_.autosaves.update(parts_.wake_timer);
  }
}

std::uint64_t Application::advance(double seconds) {
  const std::uint64_t steps_of_variations = parts_.variations.advance();
  if (parts_.variations.is_open() && !session_.playback.is_seeking()) {
    parts_.music.fall_silent();
    return steps_of_variations;
  }
  parts_.plots.update(parts_.wake_timer);
  const std::uint64_t steps = session_.playback.advance(seconds);
  parts_.music.update(parts_.wake_timer);
  parts_.tracker.update(seconds, parts_.wake_timer);
  if (!parts_.messages.attempt([&] { parts_.viewport.paint(seconds); })) session_.playback.set_playing(false);
  return steps;
}

WindowTimes Application::time(int warm_up_steps, int frames) {
  parts_.window.set_vsync(false);
  const auto step = [&](int count) {
    for (Variant& variant : parts_.variations.variants()) variant.step(count);
    if (!parts_.variations.is_open()) session_.scene.simulation().step(count);
  };
  step(warm_up_steps);
  session_.playback.set_playing(true);
  std::vector<double> stepping;
  std::vector<double> painting;
  std::vector<double> swapping;
  for (int frame = 0; frame < frames; ++frame) {
    const double began = now();
    step(1);
    const double stepped = now();
    parts_.input.wait(0);
    take_input(nominal_seconds);
    draw_panels();
    if (!parts_.variations.is_open()) parts_.viewport.paint(nominal_seconds);
    parts_.capture.record_frame();
    present(nominal_seconds);
    glFinish();
    const double painted = now();
    parts_.window.swap();
    glFinish();
    stepping.push_back(1000 * (stepped - began));
    painting.push_back(1000 * (painted - stepped));
    swapping.push_back(1000 * (now() - painted));
    parts_.rates.add_frame(now() - began, 1);
  }
  return {median(stepping), median(painting), median(swapping), parts_.viewport.frame().is_shared()};
}

bool Application::is_moving() const {
  return session_.playback.is_playing() || session_.playback.is_seeking() ||
         (parts_.viewport.is_animating() && !parts_.variations.is_open()) ||
         parts_.comparison.is_catching_up() || parts_.camera.is_animating() ||
         parts_.capture.is_recording() || session_.loader.requested().has_value();
}

bool Application::is_closing() {
  if (!parts_.window.is_asked_to_close()) return false;
  // What was typed before the window was closed must first reach the editor, which backs it up. A signal can
  // close the window before those keys have even been read.
  parts_.input.wait(0);
  return !parts_.input.has_characters() || parts_.window.is_minimised();
}

void Application::wait_for_work() {
  const auto needs_frame = [&] {
    return is_moving() || !parts_.input.empty() || parts_.wake_timer.seconds_left() <= 0 ||
           parts_.file_dialog.has_answer();
  };
  parts_.input.wait(0);
  while (!is_closing() && (parts_.window.is_minimised() || (frames_to_settle_ <= 0 && !needs_frame()))) {
    if (parts_.window.is_minimised()) {
      glfwWaitEvents();
    } else {
      const double sleep = std::min(parts_.wake_timer.seconds_left(), parts_.reloads.seconds_to_next_poll());
      parts_.input.wait(parts_.file_dialog.is_open() ? std::min(sleep, dialog_poll_interval) : sleep);
      poll_files();
    }
    frame_began_ = now() - nominal_seconds;
  }
  frames_to_settle_ = needs_frame() ? settling_frames : frames_to_settle_ - 1;
  parts_.wake_timer.clear();
}

void Application::take_input(double seconds) {
  const std::vector<Input> inputs = parts_.input.take();
  parts_.gui.begin_frame(inputs);
  for (const Input& input : inputs) {
    parts_.tools.handle(panels_.comparison().over_own_world(input), Gui::wants_mouse());
    panels_.handle(input);
    if (input.kind == Input::Kind::key) run_shortcut(parts_, input);
    if (input.kind == Input::Kind::drop) take_dropped(input.file);
  }
  parts_.messages.attempt([&] { parts_.file_dialog.take_answer(); });
  parts_.viewport.place(panels_.comparison().share(panels_.world_area()),
                        parts_.capture.settings().proportions(), parts_.capture.clip_size());
  parts_.camera.animate(seconds);
  parts_.tools.finish_frame(Gui::wants_mouse());
}

void Application::take_dropped(const Path& file) {
  if (is_audio_file(file)) {
    parts_.music.add(file);
  } else if (!parts_.tools.pictures().take_dropped(file)) {
    session_.loader.request({.name = file});
  }
}

void Application::draw_panels() {
  parts_.window.set_title(session_.scene.simulation().title() + " - Myxo");
  panels_.draw();
}

void Application::present(double seconds) {
  if (parts_.variations.is_open()) return Gui::draw();
  panels_.comparison().draw_held_world(seconds);
  parts_.viewport.present(parts_.window.size());
  parts_.tools.draw_ring(parts_.gui.scale());
  if (parts_.visible.panels || parts_.visible.presentation) parts_.tracker.draw_ring(parts_.gui.scale());
  Gui::draw();
}

void Application::poll_files() {
  const bool opens = session_.loader.requested() || parts_.reloads.incoming().scene() != nullptr;
  // Without this, a software renderer may not show the frame that announces the scene before it opens.
  if (session_.loader.requested()) glFinish();
  const std::vector<std::string> brushes = session_.scene.simulation().brushes();
  const ReloadController::Changes changes = parts_.reloads.poll();
  if (changes.to_world) {
    if (opens) parts_.plots.clear();
    // An edit keeps the chosen tool, unless the brushes have changed or the stamp may be lost.
    if (opens || session_.scene.simulation().brushes() != brushes ||
        session_.scene.simulation().clipboard() != nullptr) {
      parts_.camera.stop();
      parts_.tools.reset_tools();
    }
    frame_began_ = now() - nominal_seconds;
  }
  if (changes.to_panels) frames_to_settle_ = settling_frames;
}

void Application::save_preferences() const {
  Preferences::change([&](Preferences& preferences) {
    preferences.ui_scale = parts_.gui.chosen_scale();
    // A window that follows the display's scale is enlarged by it when it opens.
    preferences.size = parts_.window.size_to_reopen(!preferences.ui_scale);
  });
}

}  // namespace myxo
