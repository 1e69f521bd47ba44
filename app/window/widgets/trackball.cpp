#include "app/window/widgets/trackball.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "app/window/widgets/widgets.hpp"

namespace myxo::trackball {
namespace {

constexpr std::array axis_names{"x", "y", "z"};
constexpr std::array axis_colours{IM_COL32(255, 122, 112, 255), IM_COL32(132, 220, 120, 255),
                                  IM_COL32(112, 172, 255, 255)};

struct Disc {
  glm::dvec2 middle;
  double radius;

  glm::dvec2 from_screen(ImVec2 place) const { return (glm::dvec2(place.x, place.y) - middle) / radius; }
  ImVec2 on_screen(glm::dvec3 point) const {
    return {static_cast<float>(middle.x + (radius * point.x)),
            static_cast<float>(middle.y + (radius * point.y))};
  }
};

// The margin leaves room for the axes' names, and for a drag round the outside.
Disc disc_of_item() {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  return {{low.x + (size.x / 2), low.y + (size.y / 2)},
          std::max((std::min(size.x, size.y) / 2) - scaled(11), 1.0F)};
}

glm::dvec3 on_near_side(glm::dvec2 place) {
  return glm::normalize(glm::dvec3(place, -std::sqrt(std::max(1 - glm::dot(place, place), 0.0))));
}

ImU32 by_depth(ImU32 colour, double depth) {
  return depth > 1e-6 ? (colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 70) : colour;
}

}  // namespace

glm::dquat turn_between(glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec3 start = on_near_side(from);
  const glm::dvec3 end = on_near_side(to);
  // Only points of the rim can be opposite, and they are half a spin apart.
  if (glm::dot(start, end) < 1e-12 - 1) return {0, 0, 0, 1};
  return glm::normalize(glm::dquat(1 + glm::dot(start, end), glm::cross(start, end)));
}

glm::dquat turn_of_drag() {
  const Disc disc = disc_of_item();
  const ImGuiIO& io = ImGui::GetIO();
  return turn_between(disc.from_screen(io.MouseClickedPos[0]), disc.from_screen(io.MousePos));
}

void draw(const glm::dquat& rotation) {
  constexpr int pieces = 48;
  const Disc disc = disc_of_item();
  const ImVec2 middle = disc.on_screen({0, 0, 0});
  const bool highlighted = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddCircleFilled(middle, static_cast<float>(disc.radius),
                         highlighted ? palette::control_hovered : palette::control, pieces);

  const std::array axes{rotation * glm::dvec3(1, 0, 0), rotation * glm::dvec3(0, 1, 0),
                        rotation * glm::dvec3(0, 0, 1)};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto on_equator = [&](double piece) {
      const double angle = 2 * std::numbers::pi * piece / pieces;
      return (std::cos(angle) * axes.at((axis + 1) % 3)) + (std::sin(angle) * axes.at((axis + 2) % 3));
    };
    for (int piece = 0; piece < pieces; ++piece) {
      canvas.AddLine(disc.on_screen(on_equator(piece)), disc.on_screen(on_equator(piece + 1)),
                     by_depth(palette::faint, on_equator(piece + 0.5).z));
    }
  }

  std::array<std::size_t, 3> far_to_near{0, 1, 2};
  std::ranges::sort(far_to_near, {}, [&](std::size_t axis) { return -axes.at(axis).z; });
  const TextStyle small(palette::background, Font::small);
  for (const std::size_t axis : far_to_near) {
    const ImVec2 tip = disc.on_screen(axes.at(axis));
    const ImU32 colour = by_depth(axis_colours.at(axis), axes.at(axis).z);
    const ImVec2 name_size = ImGui::CalcTextSize(axis_names.at(axis));
    canvas.AddLine(middle, tip, colour, scaled(2));
    canvas.AddCircleFilled(tip, scaled(7), colour);
    canvas.AddText({tip.x - (name_size.x / 2) + 0.5F, tip.y - (name_size.y / 2)},
                   colour == axis_colours.at(axis) ? palette::background : palette::text,
                   axis_names.at(axis));
  }
}

}  // namespace myxo::trackball
