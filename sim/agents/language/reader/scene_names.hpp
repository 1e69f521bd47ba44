#pragma once

#include <set>
#include <string>

namespace myxo::agents {

// What the reader of a model's rules must know of its scene.
struct SceneNames {
  std::set<std::string> names;  // The names for which has(NAME) is true.
  std::set<std::string> breed_types;
  std::set<std::string> ints;  // The variables that start as whole numbers: "Ant.load", or a global's name.
  int field_count = 0;
};

}  // namespace myxo::agents
