#pragma once

#include "app/window/lab.hpp"
#include "studio/script/timeline.hpp"

// Putting keys on the timeline at the playhead, for the panels and the shortcuts alike.
namespace myxo {

enum class Keying : std::uint8_t { impossible, none, elsewhere, here };
Keying keying_of(Lab& lab, const std::string& name);

// With the value that it has now. Any part of the camera stands for all of it.
void put_key(Lab& lab, const std::string& name);
// With the text that `--set` would take.
void put_key(Lab& lab, const std::string& name, const std::string& text);
// Removes the key at the playhead if there is one, and has this value. Otherwise puts one there.
void toggle_key(Lab& lab, const std::string& name);

// These take the time of a key.
void remove_key(Lab& lab, const std::string& name, double seconds);
void move_key(Lab& lab, const std::string& name, double seconds, double to);
void ease_key(Lab& lab, const std::string& name, double seconds, Easing easing);

}  // namespace myxo
