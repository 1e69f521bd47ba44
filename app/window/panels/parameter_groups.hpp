#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Sorts the parameters' names into the sidebar's sections. The seed and the playback speed are in no section,
// because they stay at the top with the buttons that run the scene.
struct ParameterGroups {
  explicit ParameterGroups(const Parameters& parameters);

  // These come first, and are in view without scrolling.
  std::vector<std::string> main;    // The scene's main parameters, or else up to three guesses.
  std::vector<std::string> fields;  // The names of the fields, which show their evaporation and diffusion.

  std::vector<std::string> rules;
  std::vector<std::string> world;
  std::vector<std::string> breeds;
  std::vector<std::string> planes;  // The other parameters of fields and layers.
  std::vector<std::string> view;
};

}  // namespace myxo
