#pragma once

#include "app/live/incoming_scene.hpp"
#include "app/window/session/save_controller.hpp"

namespace myxo {

// Each of these draws a question in the middle of the window, if there is one to ask.
void draw_replace_question(SaveController& saves);
// Shows the rules of a scene that is about to open, and asks whether to run them.
void draw_trust_question(IncomingScene& incoming);

}  // namespace myxo
