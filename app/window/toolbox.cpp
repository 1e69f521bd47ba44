#include "app/window/toolbox.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "sim/interfaces/inspector.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {
namespace {

constexpr double smallest_radius = 0.5;
constexpr double largest_radius = 2048;
// A press that moves no further than this, in pixels, is a click.
constexpr double longest_click = 4;
// An agent that runs is hard to hit, so a click takes the nearest within so many pixels.
constexpr double reach_of_a_click = 20;
constexpr Colour drawing_tint{1, 1, 1};
constexpr Colour erasing_tint{1, 0.45F, 0.42F};

std::optional<int> digit_for(std::size_t place) {
  return place <= 9 ? std::optional(static_cast<int>(place)) : std::nullopt;
}

}  // namespace

Toolbox::Toolbox(Lab& lab, Viewport& viewport, Navigator& navigator)
    : lab_(lab), viewport_(viewport), navigator_(navigator), stamp_(lab, viewport) {
  settings_.add(
      {.name = "radius",
       .value = 8.0,
       .low = smallest_radius,
       .high = largest_radius,
       .help = "The size of the brushes and the eraser. At 0.5 they reach a single cell. The keys [ and ] "
               "change it, and until it is changed it follows the zoom.",
       .unit = "cells",
       .logarithmic = true,
       .label = "Brush radius"});
  settings_.add({.name = "strength",
                 .value = 1.0,
                 .low = 0.01,
                 .high = 100,
                 .help = "How much a brush lays down, where 1 is its usual amount. A brush that sets cells "
                         "sprays them below 1.",
                 .logarithmic = true,
                 .label = "Brush strength"});
  adopt_scene();
}

void Toolbox::adopt_scene() {
  tools_ = {{Tool::Kind::move, "move", 1}};
  for (const std::string& brush : lab_.simulation().brushes()) {
    tools_.push_back({Tool::Kind::brush, brush, digit_for(tools_.size() + 1)});
  }
  if (tools_.size() > 1) tools_.push_back({Tool::Kind::eraser, "eraser", 0});
  choose(tools_.front());
  stamp_.forget_aim();
  settings_.set("strength", 1.0);
  settings_.make_values_default();
}

void Toolbox::take_up_stamp() {
  if (!stamp_.exists()) return;
  // It comes after the eraser, whose digit is 0.
  if (tools_.back().kind != Tool::Kind::stamp) {
    tools_.push_back({Tool::Kind::stamp, "stamp", digit_for(tools_.size())});
  }
  choose(tools_.back());
  stamp_.aim(std::nullopt);
}

void Toolbox::put_down_stamp() {
  if (chosen_.kind == Tool::Kind::stamp) choose(before_stamp_);
}

void Toolbox::choose(const Tool& tool) {
  if (tool.kind == Tool::Kind::stamp && tool != chosen_) before_stamp_ = chosen_;
  chosen_ = tool;
  stroke_end_.reset();
}

void Toolbox::choose_by_digit(int digit) {
  const auto tool = std::ranges::find(tools_, std::optional(digit), &Tool::digit);
  if (tool != tools_.end()) choose(*tool);
}

void Toolbox::scale_radius(double factor) {
  settings_.set("radius",
                std::clamp(std::round(radius() * factor * 10) / 10, smallest_radius, largest_radius));
}

void Toolbox::follow_zoom() {
  const Parameter& setting = settings_.at("radius");
  if (setting.value != setting.default_value) return;
  const glm::dvec2 cells_in_view = viewport_.picture().size() / viewport_.pixels_per_cell();
  const double suitable = std::min(cells_in_view.x, cells_in_view.y) / 100;
  const double strength = settings_.get<double>("strength");
  settings_.set("radius", suitable < 1 ? smallest_radius : std::min(std::round(suitable), largest_radius));
  settings_.set("strength", 1.0);
  settings_.make_values_default();
  settings_.set("strength", strength);
}

void Toolbox::handle(const Input& input, bool over_panel) {
  const glm::dvec2 before = std::exchange(cursor_, input.cursor);
  switch (input.kind) {
    case Input::Kind::move:
      if (panning_button_) navigator_.pan(before, cursor_);
      travel_ += glm::distance(before, cursor_);
      // A mouse can report a thousand times a second, and a brush need not follow such small moves.
      if (stroke_end_ && glm::distance(*stroke_end_, brush_place()) >= radius()) extend_stroke();
      break;
    case Input::Kind::button:
      handle_button(input, over_panel);
      break;
    case Input::Kind::scroll:
      if (!over_panel) navigator_.zoom(cursor_, input.scroll.y);
      break;
    case Input::Kind::key:
      if (input.code == GLFW_KEY_LEFT_SHIFT || input.code == GLFW_KEY_RIGHT_SHIFT) {
        shift_ = input.action != GLFW_RELEASE;
      }
      break;
    case Input::Kind::enter:
    case Input::Kind::leave:
      in_window_ = input.kind == Input::Kind::enter;
      break;
    default:
      break;
  }
}

void Toolbox::handle_button(const Input& input, bool over_panel) {
  const bool is_left = input.code == GLFW_MOUSE_BUTTON_LEFT;
  if (input.action == GLFW_RELEASE) {
    if (is_left && panning_button_ == input.code && travel_ <= longest_click)
      inspect(viewport_.to_world(cursor_));
    if (panning_button_ == input.code) panning_button_.reset();
    if (is_left && stroke_end_) {
      if (*stroke_end_ != brush_place()) extend_stroke();
      stroke_end_.reset();
    }
    return;
  }
  if (over_panel) return;
  shift_ = (input.modifiers & GLFW_MOD_SHIFT) != 0;
  if (is_left && chosen_.kind == Tool::Kind::stamp) {
    stamp_.press(viewport_.to_world(cursor_));
  } else if (is_left && has_ring()) {
    stroke_end_.reset();
    extend_stroke();
  } else {
    panning_button_ = input.code;
    travel_ = 0;
  }
}

void Toolbox::inspect(std::optional<glm::dvec2> place) {
  if (Inspector* inspector = lab_.simulation().inspector()) lab_.edit([&] { inspector->choose(place); });
  if (Statistics* statistics = lab_.simulation().statistics()) {
    const double reach = std::max(reach_of_a_click / viewport_.pixels_per_cell(), 1.0);
    lab_.messages().attempt(
        [&] { place ? statistics->track_nearest(*place, reach) : statistics->stop_tracking(); });
  }
}

void Toolbox::finish_frame(bool over_panel) {
  over_panel_ = over_panel;
  follow_zoom();
  const bool aims = chosen_.kind == Tool::Kind::stamp && hover();
  stamp_.aim(aims ? std::optional(viewport_.to_world(cursor_)) : std::nullopt);
  if (stroke_end_) {
    // A brush that is held still goes on pouring into a running world.
    const bool pours = lab_.is_playing() && !drew_this_frame_;
    if (pours || *stroke_end_ != brush_place()) extend_stroke();
  }
  drew_this_frame_ = false;
}

void Toolbox::extend_stroke() {
  const glm::dvec2 end = brush_place();
  const Stroke stroke{.brush = chosen_.kind == Tool::Kind::brush ? chosen_.name : "",
                      .from = stroke_end_.value_or(end),
                      .to = end,
                      .radius = radius(),
                      .strength = settings_.get<double>("strength"),
                      .erase = is_erasing()};
  const bool drawn = lab_.draw(stroke, stroke_end_.has_value());
  stroke_end_ = drawn ? std::optional(end) : std::nullopt;
  drew_this_frame_ = true;
}

glm::dvec2 Toolbox::brush_place() const {
  const glm::dvec2 place = viewport_.to_world(cursor_);
  // From a cell's corner, the smallest brush would reach the middle of no cell. Hundredths are short to log.
  return radius() < 1 ? glm::floor(place) + 0.5 : glm::round(place * 100.0) / 100.0;
}

std::optional<glm::dvec2> Toolbox::hover() const {
  if (!in_window_ || over_panel_ || !viewport_.area().contains(cursor_)) return std::nullopt;
  return cursor_;
}

void Toolbox::draw_ring(float ui_scale) const {
  if (!has_ring() || !hover()) return;
  viewport_.presenter().draw_ring(viewport_.to_pixel(brush_place()), radius() * viewport_.pixels_per_cell(),
                                  1.25 * ui_scale, is_erasing() ? erasing_tint : drawing_tint);
}

}  // namespace myxo
