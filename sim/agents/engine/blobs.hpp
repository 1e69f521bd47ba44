#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace myxo::agents {

// A connected part of a field that stands out from the rest. Lengths are in cells.
struct Blob {
  glm::dvec2 place{0, 0};  // Its centre of mass.
  double radius = 0;       // That of a disc whose mass is spread as widely.
  double mass = 0;
};

// A square of samples of a field, divided into blobs. Places are not brought back across the edges that wrap.
class BlobMap {
 public:
  static constexpr int side = 128;

  // The samples are `stride` cells apart, row by row from the cell `corner`.
  BlobMap(std::vector<float> samples, glm::ivec2 corner, int stride);

  // The blob that has a sample nearest to `place`, if that is within `reach`.
  std::optional<Blob> nearest(glm::dvec2 place, double reach) const;
  // The blob that `expected` has become. Where it touches another, only its own side of the two counts.
  std::optional<Blob> successor(const Blob& expected) const;

 private:
  using Members = std::vector<int>;  // The indices of a blob's samples.

  glm::dvec2 place_of(int index) const;
  // Each sample counts the less the further it is from `middle`, and not at all beyond `reach`.
  Blob measure(const Members& members, glm::dvec2 middle, double reach) const;

  std::vector<float> samples_;
  glm::ivec2 corner_;
  int stride_;
  std::vector<Members> blobs_;
};

}  // namespace myxo::agents
