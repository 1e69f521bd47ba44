#pragma once

#include "sim/scene/scene_file.hpp"

// Which rules the window may run without asking. A record that cannot be written only means that it asks.
namespace myxo {

class Simulation;

// Whether a release had these rules built in. The snapshots that it saved still carry them.
bool is_released_text(std::string_view text);
// Whether this version or an earlier release has these rules built in.
bool is_built_in_text(const SceneText& rules);
// True for the text of any built-in rules, for the user's own copies, and for what `trust` was told.
bool is_trusted(const SceneText& rules);
// Only this text in this file, since another download may later take its name.
void trust(const SceneText& rules);
// This text in any file, for rules that go into a snapshot or a screenshot, or come out of one.
void trust_anywhere(const SceneText& rules);
void trust_running_rules(const Simulation& simulation);
// Whatever this file comes to hold, for a copy that the user made in order to change it.
void trust_as_own(const Path& rules);

}  // namespace myxo
