#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// In seconds from saving an edit to the first finished frame under it.
struct EditTimes {
  double first = 0;
  double median = 0;
  double slowest = 0;
};

// Edits a copy of the scene's rules while it runs, as another editor would, and follows each edit by the
// window's own way. No cache has seen the edited text, and all of them stay in use.
EditTimes time_edits(Device& device, const Scene& scene, int edits);

}  // namespace myxo
