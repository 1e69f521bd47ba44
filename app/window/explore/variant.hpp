#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/window/explore/mutation.hpp"
#include "app/window/explore/world_copy.hpp"

namespace myxo {

// Returns the values with the world cut down to about this many cells. It keeps its shape, and the density of
// its agents.
Parameters with_smaller_world(Parameters parameters, double most_cells);

// A small copy of the scene's world, in which some parameters have other values. Whatever goes wrong stops
// this world alone, and becomes its `problem`.
class Variant {
 public:
  Variant(Device& device, const Simulation& original, bool interop);

  const Mutations& mutations() const { return mutations_; }
  // Starts again with these mutations.
  void start(const Parameters& original, Mutations mutations);
  // Takes on the original's values, apart from the mutations. It starts again only if one of them needs that.
  void follow(const Parameters& original);
  void step(std::uint64_t count);
  // Returns the texture.
  unsigned paint(const Camera& camera, Size size, double seconds);

  const std::string& problem() const { return problem_; }
  Simulation& simulation() { return *simulation_; }

 private:
  void attempt(const std::function<void()>& work);

  std::unique_ptr<Simulation> simulation_;
  CopyPicture picture_;
  double most_cells_;
  Mutations mutations_;
  std::optional<Parameters> values_;  // At the world's full size. Empty until it has started.
  std::string problem_;
};

}  // namespace myxo
