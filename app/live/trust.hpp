#pragma once

#include "sim/scene_file.hpp"

// Which rules the window may run without asking. A record that cannot be written only means that it asks.
namespace myxo {

// True for the text of any built-in rules, for the user's own copies, and for what `trust` was told.
bool is_trusted(const SceneText& rules);
// Only this text in this file, since another download may later take its name.
void trust(const SceneText& rules);
// Whatever this file comes to hold, for a copy that the user made in order to change it.
void trust_as_own(const Path& rules);

}  // namespace myxo
