#pragma once

#include "app/window/panels/inspector_panel.hpp"
#include "app/window/panels/overlays.hpp"
#include "app/window/panels/rules_panel.hpp"
#include "app/window/panels/sidebar.hpp"
#include "app/window/panels/status_line.hpp"
#include "app/window/panels/timeline_panel.hpp"

namespace myxo {

// The window's loop: input, panels, steps, paint, present.
class Application {
 public:
  Application(Device& device, const WindowOptions& options);

  // Whichever way it ends, work that has not been saved is kept.
  void run();
  WindowTimes time(int warm_up_steps, int frames);
  Capture& capture() { return bench_.capture; }

 private:
  void loop();
  bool is_moving() const;
  bool shows_sidebar();
  // Returns once there is a reason to draw, or the window is closing.
  void wait_for_work();
  void take_input(double seconds);
  void place_viewport();
  void draw_panels();
  void present();
  // Takes in edits and scenes that are ready.
  void follow_files();

  Workbench bench_;
  Sidebar sidebar_;
  RulesPanel rules_panel_;
  StatusLine status_line_;
  TimelinePanel timeline_;
  Overlays overlays_;
  InspectorPanel inspector_;
  int frames_to_settle_ = 0;
  double frame_began_ = 0;
};

}  // namespace myxo
