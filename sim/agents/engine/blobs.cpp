#include "sim/agents/engine/blobs.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace myxo::agents {
namespace {

// A sample belongs to a blob if it rises above the lowest by this share of the highest.
constexpr float blob_threshold = 0.1F;
// A field whose samples differ by less than this is empty.
constexpr float least_contrast = 1e-6F;
// Samples this far apart are still connected, as a creature may have gaps.
constexpr int widest_link = 2;

}  // namespace

BlobMap::BlobMap(std::vector<float> samples, glm::ivec2 corner, int stride)
    : samples_(std::move(samples)), corner_(corner), stride_(stride) {
  const auto [least, most] = std::ranges::minmax(samples_);
  if (!std::isfinite(most - least) || most - least < least_contrast) return;
  std::vector<char> is_free(samples_.size());
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    samples_[i] -= least;
    is_free[i] = samples_[i] > blob_threshold * (most - least) ? 1 : 0;
  }
  for (int first = 0; first < side * side; ++first) {
    if (is_free[first] == 0) continue;
    is_free[first] = 0;
    Members& members = blobs_.emplace_back(1, first);
    for (std::size_t next = 0; next < members.size(); ++next) {
      const int column = members[next] % side;
      const int row = members[next] / side;
      for (int y = std::max(row - widest_link, 0); y <= std::min(row + widest_link, side - 1); ++y) {
        for (int x = std::max(column - widest_link, 0); x <= std::min(column + widest_link, side - 1); ++x) {
          if (is_free[(y * side) + x] == 0) continue;
          is_free[(y * side) + x] = 0;
          members.push_back((y * side) + x);
        }
      }
    }
  }
}

glm::dvec2 BlobMap::place_of(int index) const {
  const glm::ivec2 sample(index % side, index / side);
  return glm::dvec2(corner_) + ((glm::dvec2(sample) + 0.5) * static_cast<double>(stride_));
}

Blob BlobMap::measure(const Members& members, glm::dvec2 middle, double reach) const {
  double mass = 0;
  glm::dvec2 moment(0);
  double second_moment = 0;
  for (const int index : members) {
    const glm::dvec2 offset = place_of(index) - middle;
    const double square = glm::dot(offset, offset);
    // The weight is 1 up to half of the reach, so a blob by itself is measured whole.
    const double weight = samples_[index] * std::clamp(2 - (2 * std::sqrt(square) / reach), 0.0, 1.0);
    mass += weight;
    moment += weight * offset;
    second_moment += weight * square;
  }
  if (mass == 0) return {middle};
  const glm::dvec2 shift = moment / mass;
  const double spread = std::max((second_moment / mass) - glm::dot(shift, shift), 0.0);
  return {middle + shift, std::max(std::sqrt(2 * spread), 1.0 * stride_), mass * stride_ * stride_};
}

std::optional<Blob> BlobMap::nearest(glm::dvec2 place, double reach) const {
  const Members* found = nullptr;
  reach += stride_ / 2.0;
  for (const Members& members : blobs_) {
    for (const int index : members) {
      const double distance = glm::distance(place_of(index), place);
      if (distance > reach) continue;
      reach = distance;
      found = &members;
    }
  }
  return found != nullptr ? std::optional(measure(*found, place, HUGE_VAL)) : std::nullopt;
}

std::optional<Blob> BlobMap::successor(const Blob& expected) const {
  constexpr int shifts = 3;
  const double reach = (2.2 * expected.radius) + stride_;
  const Members* heaviest = nullptr;
  Blob found;
  for (const Members& members : blobs_) {
    const Blob overlap = measure(members, expected.place, reach);
    if (overlap.mass <= found.mass) continue;
    found = overlap;
    heaviest = &members;
  }
  if (heaviest == nullptr) return std::nullopt;
  for (int shift = 0; shift < shifts; ++shift) found = measure(*heaviest, found.place, reach);
  return found;
}

}  // namespace myxo::agents
