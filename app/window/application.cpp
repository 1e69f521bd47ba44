#include "app/window/application.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "app/window/panels/file_menus.hpp"
#include "app/window/quit_signals.hpp"
#include "app/window/shortcuts.hpp"
#include "app/window/theme.hpp"
#include "base/median.hpp"

namespace myxo {
namespace {

// ImGui takes a frame to measure a new panel, and a click shows its result a frame later.
constexpr int settling_frames = 3;
// What counts as the length of the first frame after a rest.
constexpr double nominal_seconds = 1.0 / 60;
// The end of another process is no event of the window, so an idle window looks for it this often.
constexpr double seconds_between_looks_at_dialog = 0.1;
// The rules at their narrowest, and enough of the world to hold a card.
constexpr float least_width_beside_sidebar = 600;

}  // namespace

Application::Application(Device& device, const WindowOptions& options) : bench_(device, options) {
  // The first frame is made out of sight, since its kernels may take seconds to compile.
  take_input(0);
  bench_.viewport.paint(nominal_seconds);
  draw_panels();
  present();
  bench_.lab.set_playing(!options.paused);
  if (options.next_scene) bench_.lab.request_scene(*options.next_scene);
  for (const std::string& note : device.notes()) bench_.messages.tell(note);
  bench_.shell.show();
  frames_to_settle_ = settling_frames;
}

void Application::run() {
  const QuitSignals signals(bench_.shell);
  bench_.keeper.begin();
  try {
    loop();
  } catch (const std::exception&) {
    bench_.keeper.keep_after_error();
    throw;
  }
  bench_.keeper.end();
  bench_.capture.finish();
}

void Application::loop() {
  bench_.shell.set_vsync(true);
  const double refresh_rate = bench_.shell.refresh_rate();
  FrameLimiter limiter;
  frame_began_ = now() - nominal_seconds;
  for (wait_for_work(); !bench_.shell.is_closing(); wait_for_work()) {
    const double began = now();
    const double seconds = began - std::exchange(frame_began_, began);
    take_input(seconds);
    draw_panels();
    bench_.plots.read(bench_.alarm);
    const std::uint64_t steps = bench_.lab.advance(seconds);
    bench_.follower.look(seconds, bench_.alarm);
    if (!bench_.messages.attempt([&] { bench_.viewport.paint(seconds); })) bench_.lab.set_playing(false);
    bench_.capture.record_frame();
    present();
    bench_.shell.swap();
    bench_.shell.wait(bench_.editing.live().rest_after(now() - began));
    limiter.wait(refresh_rate);
    if (bench_.lab.is_playing()) bench_.rates.add_frame(now() - began, steps);
    follow_files();
    bench_.keeper.follow();
  }
}

WindowTimes Application::time(int warm_up_steps, int frames) {
  bench_.shell.set_vsync(false);
  Simulation& simulation = bench_.lab.simulation();
  simulation.step(static_cast<std::uint64_t>(warm_up_steps));
  bench_.lab.set_playing(true);
  std::vector<double> stepping;
  std::vector<double> painting;
  std::vector<double> swapping;
  for (int frame = 0; frame < frames; ++frame) {
    const double began = now();
    simulation.step(1);
    const double stepped = now();
    bench_.shell.wait(0);
    take_input(nominal_seconds);
    draw_panels();
    bench_.viewport.paint(nominal_seconds);
    bench_.capture.record_frame();
    present();
    glFinish();
    const double painted = now();
    bench_.shell.swap();
    glFinish();
    stepping.push_back(1000 * (stepped - began));
    painting.push_back(1000 * (painted - stepped));
    swapping.push_back(1000 * (now() - painted));
    bench_.rates.add_frame(now() - began, 1);
  }
  return {median(stepping), median(painting), median(swapping), bench_.viewport.frame().is_shared()};
}

bool Application::is_moving() const {
  return bench_.lab.is_playing() || bench_.lab.is_on_its_way() || bench_.viewport.is_animating() ||
         bench_.navigator.is_gliding() || bench_.capture.is_recording() ||
         bench_.lab.requested_scene().has_value();
}

void Application::wait_for_work() {
  Shell& shell = bench_.shell;
  const auto is_stirred = [&] {
    return is_moving() || shell.has_input() || bench_.alarm.seconds_left() <= 0 ||
           bench_.file_dialog.has_answer();
  };
  shell.wait(0);
  while (!shell.is_closing() && (shell.is_minimised() || (frames_to_settle_ <= 0 && !is_stirred()))) {
    if (shell.is_minimised()) {
      glfwWaitEvents();
    } else {
      const double rest = std::min(bench_.alarm.seconds_left(), bench_.editing.seconds_to_next_look());
      shell.wait(bench_.file_dialog.is_open() ? std::min(rest, seconds_between_looks_at_dialog) : rest);
      follow_files();
    }
    frame_began_ = now() - nominal_seconds;
  }
  frames_to_settle_ = is_stirred() ? settling_frames : frames_to_settle_ - 1;
  bench_.alarm.clear();
}

void Application::take_input(double seconds) {
  const std::vector<Input> inputs = bench_.shell.take_input();
  bench_.gui.begin_frame(inputs);
  for (const Input& input : inputs) {
    bench_.toolbox.handle(input, Gui::wants_mouse());
    rules_panel_.handle(bench_, input);
    if (input.kind == Input::Kind::key) run_shortcut(bench_, input);
    if (input.kind == Input::Kind::drop) bench_.lab.request_scene({.name = input.file});
  }
  bench_.messages.attempt([&] { bench_.file_dialog.take_answer(); });
  place_viewport();
  bench_.navigator.glide(seconds);
  bench_.toolbox.finish_frame(Gui::wants_mouse());
}

// In a narrow window, the sidebar gives way to the rules for as long as they are open.
bool Application::shows_sidebar() {
  const float rules = rules_panel_.width(bench_);
  const auto window = static_cast<float>(bench_.shell.size().width);
  return bench_.shows_panels &&
         (rules == 0 || window >= Sidebar::width() + scaled(least_width_beside_sidebar));
}

void Application::place_viewport() {
  const Size window = bench_.shell.size();
  Rectangle area{{0, 0}, {window.width, window.height}};
  if (shows_sidebar()) area.low.x += Sidebar::width();
  if (bench_.shows_panels) {
    area.high.x -= rules_panel_.width(bench_) + InspectorPanel::width(bench_);
    area.high.y -=
        status_line_height() + TimelinePanel::height(bench_.lab, static_cast<float>(area.size().x));
  }
  bench_.viewport.place(area, bench_.capture.output().proportions(), bench_.capture.clip_size());
}

void Application::draw_panels() {
  bench_.shell.set_title(bench_.lab.simulation().title() + " - Myxo");
  if (shows_sidebar()) sidebar_.draw(bench_);
  if (bench_.shows_panels) {
    status_line_.draw(bench_);
    const glm::vec2 corner(bench_.viewport.area().low.x, bench_.viewport.area().high.y);
    timeline_.draw(bench_.lab, {corner.x, corner.y}, static_cast<float>(bench_.viewport.area().size().x));
    inspector_.draw(bench_);
  }
  rules_panel_.draw(bench_);
  overlays_.draw(bench_);
  draw_replace_question(bench_);
  draw_trust_question(bench_);
}

void Application::present() {
  bench_.viewport.present(bench_.shell.size());
  bench_.toolbox.draw_ring(bench_.gui.scale());
  if (bench_.shows_panels) bench_.follower.draw_ring(bench_.gui.scale());
  Gui::draw();
}

void Application::follow_files() {
  const bool opens = bench_.lab.requested_scene() || bench_.editing.arrival().scene() != nullptr;
  // A software renderer may otherwise keep the frame that announces the scene to itself.
  if (bench_.lab.requested_scene()) glFinish();
  const std::vector<std::string> brushes = bench_.lab.simulation().brushes();
  const Editing::Changes changes = bench_.editing.look();
  if (changes.to_world) {
    if (opens) bench_.plots.start_afresh();
    // An edit leaves the tool in the user's hand, if it can.
    if (opens || bench_.lab.simulation().brushes() != brushes ||
        bench_.lab.simulation().clipboard() != nullptr) {
      bench_.navigator.stop();
      bench_.toolbox.adopt_scene();
    }
    frame_began_ = now() - nominal_seconds;
  }
  if (changes.to_panels) frames_to_settle_ = settling_frames;
}

}  // namespace myxo
