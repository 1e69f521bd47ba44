#pragma once

#include <string>
#include <vector>

#include "studio/playback/script_player.hpp"

namespace myxo {

// All that a run knows about one parameter of the view. Putting it back takes a change out of the film, as
// well as off the screen.
struct ViewSetting {
  static ViewSetting of(const ScriptPlayer& player, const std::string& name);
  void put_back(ScriptPlayer& player) const;

  std::string name;
  Value value;
  Value initial_value;
  std::vector<Sample> samples;
};

}  // namespace myxo
