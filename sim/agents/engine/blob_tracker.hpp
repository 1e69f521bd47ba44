#pragma once

#include "sim/agents/engine/blobs.hpp"
#include "sim/agents/engine/world_state.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo::agents {

// Keeps track of one blob of a field, by looking for it where its velocity should have taken it. It never
// changes the run.
class BlobTracker {
 public:
  explicit BlobTracker(Device& device) : device_(device) {}

  // Tracks the blob that is nearest to `place`. Returns false if there is none within `reach` cells.
  bool track_nearest(const WorldState& state, const PlaneInfo& field, glm::dvec2 place, double reach);
  void stop() { field_ = nullptr; }
  // Returns nothing once the blob has faded away.
  std::optional<AgentView> tracked(const WorldState& state);

 private:
  // The map reaches at least `reach` cells from `place`, or else across the whole world.
  BlobMap map_around(const WorldState& state, glm::dvec2 place, double reach);

  Device& device_;
  Buffer samples_;
  const PlaneInfo* field_ = nullptr;  // Null while no blob is tracked.
  std::uint32_t id_ = 0;              // Each blob that is tracked gets the next.
  Blob blob_;
  std::uint64_t step_ = 0;  // When it was last found.
  std::optional<glm::dvec2> velocity_;
};

}  // namespace myxo::agents
