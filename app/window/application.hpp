#pragma once

#include "app/window/application_panels.hpp"

namespace myxo {

// The window's loop: input, panels, steps, paint, present.
class Application {
 public:
  Application(Device& device, const WindowOptions& options);

  // Runs until the window is closed. Unsaved work is kept, even if an error ends it.
  void run();
  // Times frames, and writes nothing to the data folder.
  WindowTimes time(int warm_up_steps, int frames);
  Capture& capture() { return parts_.capture; }

 private:
  void loop();
  bool is_moving() const;
  bool is_closing();
  // Returns once there is a reason to draw, or the window is closing.
  void wait_for_work();
  void take_input(double seconds);
  void take_dropped(const Path& file);
  void draw_panels();
  // Takes the steps of one frame and paints it. Returns how many steps that was.
  std::uint64_t advance(double seconds);
  void present(double seconds);
  // Loads the edits and the scenes that are ready.
  void poll_files();
  void save_preferences() const;

  ApplicationParts parts_;
  Session& session_ = parts_.session;
  ApplicationPanels panels_{parts_};
  int frames_to_settle_ = 0;
  double frame_began_ = 0;
};

}  // namespace myxo
