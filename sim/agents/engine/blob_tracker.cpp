#include "sim/agents/engine/blob_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace myxo::agents {
namespace {

// The velocity is a mean over about this many steps, and the radius over more, so that a neighbour which
// brushes past does not become a part of the blob.
constexpr double velocity_steps = 20;
constexpr double radius_steps = 200;
// A map around a blob reaches this many of its radii.
constexpr double radii_in_map = 3;

}  // namespace

BlobMap BlobTracker::map_around(const WorldState& state, glm::dvec2 place, double reach) {
  constexpr int side = BlobMap::side;
  const Grid& grid = state.planes.grid();
  const int stride =
      static_cast<int>(std::ceil(2 * std::clamp<double>(reach, 1, std::max(grid.width, grid.height)) / side));
  // The samples lie on a fixed lattice, so that they do not flicker as the place moves.
  const glm::ivec2 corner =
      (glm::ivec2(glm::floor(place / static_cast<double>(stride))) - (side / 2)) * stride;
  device_.resize(samples_, sizeof(float) * side * side);
  device_.compile("sim/agents/engine/sample_field.cl")
      .kernel("sample_square")
      .launch(Range::plane(side, side), state.planes.fields, field_->index, grid, corner.x, corner.y, stride,
              side, samples_);
  return {samples_.read<float>(side * side), corner, stride};
}

bool BlobTracker::track_nearest(const WorldState& state, const PlaneInfo& field, glm::dvec2 place,
                                double reach) {
  constexpr int most_refinements = 3;
  const Size size = state.planes.size();
  reach = std::min(reach, std::hypot(size.width, size.height));
  place = glm::clamp(place, -1e6, 1e6);
  field_ = &field;
  std::optional<Blob> found;
  double searched = 0;
  while (!found && searched < reach) {
    searched = std::max(4 * searched, BlobMap::side / 2.0);
    found = map_around(state, place, searched).nearest(place, std::min(searched, reach));
  }
  // The first map may have been too coarse for the blob, or have cut it off.
  for (int i = 0; i < most_refinements && found; ++i) {
    const Blob rough = *found;
    const bool is_clicked = searched >= reach && reach <= rough.radius;
    found = map_around(state, rough.place, radii_in_map * rough.radius)
                .nearest(is_clicked ? place : rough.place, HUGE_VAL);
  }
  if (!found) {
    stop();
    return false;
  }
  ++id_;
  blob_ = *found;
  step_ = state.step;
  velocity_.reset();
  return true;
}

std::optional<AgentView> BlobTracker::tracked(const WorldState& state) {
  if (field_ == nullptr) return std::nullopt;
  const Grid& grid = state.planes.grid();
  const auto wrapped = [&](glm::dvec2 place) {
    const glm::dvec2 size(grid.width, grid.height);
    return glm::mix(glm::clamp(place, glm::dvec2(0), size), glm::mod(place, size),
                    glm::bvec2(grid.wraps_x != 0, grid.wraps_y != 0));
  };
  const double steps = static_cast<double>(state.step) - static_cast<double>(step_);
  const glm::dvec2 usual = velocity_.value_or(glm::dvec2(0));
  Blob expected = blob_;
  expected.place = wrapped(blob_.place + (usual * steps));
  const BlobMap map = map_around(state, expected.place, radii_in_map * expected.radius);
  std::optional<Blob> found = map.successor(expected);
  // Until its velocity is known, a blob may have gone any way, by up to a cell in each step.
  if (!found && !velocity_) found = map.nearest(expected.place, std::abs(steps));
  if (!found) {
    stop();
    return std::nullopt;
  }
  if (steps > 0) {
    const double share = velocity_ ? 1 - std::exp(-steps / velocity_steps) : 1;
    velocity_ = usual + (share * (found->place - expected.place) / steps);
  }
  // While the world stands still, the place must too, or it would creep towards a neighbour that it touches.
  blob_ = {wrapped(steps == 0 && glm::distance(found->place, expected.place) < blob_.radius ? blob_.place
                                                                                            : found->place),
           std::lerp(found->radius, blob_.radius, std::exp(-std::abs(steps) / radius_steps)), found->mass};
  step_ = state.step;
  const glm::dvec2 velocity = velocity_.value_or(glm::dvec2(0));
  return AgentView{
      .tag = {-1, id_},
      .breed = field_->name,
      .place = blob_.place,
      .heading = std::fmod(glm::degrees(std::atan2(-velocity.y, velocity.x)) + 360, 360),
      .state = {{"speed", glm::length(velocity)}, {"radius", blob_.radius}, {"mass", blob_.mass}},
      .radius = blob_.radius,
      .velocity = velocity};
}

}  // namespace myxo::agents
