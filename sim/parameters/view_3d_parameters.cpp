#include "sim/parameters/view_3d_parameters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/parameters/common_parameters.hpp"

namespace myxo {
namespace {

std::vector<Parameter> view_3d_parameters() {
  using namespace std::string_literals;
  return {{.name = "view.z",
           .value = 0.5,
           .low = -2,
           .high = 3,
           .help = "The point that the camera looks at, as a share of the world's depth.",
           .label = "Centre z"},
          {.name = "view.turn",
           .value = -30.0,
           .low = -3600,
           .high = 3600,
           .help = "How far the camera has gone round that point. At 0 it looks along z.",
           .unit = "degrees",
           .label = "Orbit"},
          {.name = "view.tilt",
           .value = 20.0,
           .low = -90,
           .high = 90,
           .help = "How steeply the camera looks down.",
           .unit = "degrees"},
          {.name = "view.lens",
           .value = 35.0,
           .low = 5,
           .high = 120,
           .help = "The angle that the shorter side of the frame spans.",
           .unit = "degrees"},
          {.name = "view.cut",
           .value = "off"s,
           .help = "Cut the world open across this axis. The brushes and the readout then work on the cut.",
           .choices = {"off", "x", "y", "z"},
           .label = "Cutting plane"},
          {.name = "view.cut_at",
           .value = 0.5,
           .low = 0,
           .high = 1,
           .help = "Where the cutting plane lies, as a share of the world."},
          {.name = "view.shape",
           .value = "cloud"s,
           .help = "How the fields, or the colours of the patches, are drawn.",
           .choices = {"cloud", "surface", "cubes"},
           .matters_when = in_style("lit")},
          {.name = "view.threshold",
           .value = 0.4,
           .low = 0.01,
           .high = 2,
           .help = "A surface or a cube shows where a field is stronger than this share of its usual level. "
                   "A cloud begins at an eighth of that.",
           .logarithmic = true,
           .matters_when = in_style("lit")},
          {.name = "view.absorption",
           .value = 1.0,
           .low = 0.02,
           .high = 50,
           .help = "How much of what lies behind it a cloud hides.",
           .logarithmic = true,
           .matters_when = in_style("lit")},
          {.name = "view.shadows",
           .value = 0.7,
           .low = 0,
           .high = 1,
           .help = "How much of the light comes from a lamp, which casts shadows. The rest is given off by "
                   "the world itself.",
           .matters_when = in_style("lit")},
          {.name = "view.box", .value = true, .help = "Draw the edges of the world.", .label = "Outline"}};
}

}  // namespace

void add_3d_view_parameters(Parameters& parameters) {
  for (Parameter& parameter : view_3d_parameters()) {
    parameter.effect = Effect::view;
    parameters.add(std::move(parameter));
  }
}

void remove_3d_view_parameters(Parameters& parameters) {
  for (const Parameter& parameter : view_3d_parameters()) parameters.remove(parameter.name);
}

std::optional<CuttingPlane> CuttingPlane::from(const Parameters& parameters, Size world) {
  const int choice = parameters.choice("view.cut");
  if (choice == 0 && parameters.get<std::string>("view.style") != "plain") return std::nullopt;
  const int axis = (choice + 2) % 3;
  const double side = std::array{world.width, world.height, world.depth}.at(axis);
  return CuttingPlane{axis,
                      std::min(std::floor(parameters.get<double>("view.cut_at") * side), side - 1) + 0.5};
}

}  // namespace myxo
