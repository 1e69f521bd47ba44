#pragma once

#include "app/window/keying.hpp"
#include "app/window/parameter_editor.hpp"

namespace myxo {

// The keys of the run, in a track for each parameter and one for the camera, docked under the world.
class TimelinePanel {
 public:
  // Zero while it is closed.
  static float height(Lab& lab, float width);
  void draw(Lab& lab, ImVec2 corner, float width);

 private:
  // Between seconds and the window's pixels.
  struct Scale {
    float left = 0;
    float width = 1;
    double seconds = 1;

    float x_of(double time) const { return left + (width * static_cast<float>(time / seconds)); }
    double time_under_cursor() const;
  };
  struct Choice {
    std::string name;
    double seconds = 0;
  };

  static std::vector<const Track*> rows_of(const Timeline& timeline);
  static float row_height();
  float label_width() const { return label_width_; }

  void draw_toolbar(Lab& lab, bool is_narrow);
  static void draw_menu(Lab& lab, float width);
  void draw_choice(Lab& lab);
  void draw_length(Lab& lab);

  void draw_ruler(Lab& lab, const Scale& scale) const;
  void draw_take(Lab& lab, const Scale& scale) const;
  void draw_row(Lab& lab, const Timeline& timeline, const Track& track, const Scale& scale);
  void draw_key(Lab& lab, const Track& track, const Keyframe& key, const Scale& scale, float middle);

  ParameterEditor editor_;
  std::optional<Choice> chosen_;
  std::optional<double> dragged_to_;
  double seconds_shown_ = 1;
  float label_width_ = 0;
};

// A diamond that keys a parameter at the playhead, and shows whether it has keys. The row goes on beside it.
void draw_key_button(Lab& lab, const std::string& name);
float key_button_width();
void draw_diamond(ImVec2 middle, float radius, ImU32 colour, bool is_filled);

// A slim bar of the steps that the run can go back to.
void draw_scrubber(Lab& lab, ImVec2 corner, float width);

}  // namespace myxo
