#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Which part of the sidebar shows each parameter, by name. Each is in one part only. The seed and the
// playback speed are in none, because they stay at the top with the buttons that run the scene.
struct SidebarPlan {
  explicit SidebarPlan(const Parameters& parameters);

  // These come first, and are in view without scrolling.
  std::vector<std::string> main;    // Those that the scene marks, or else up to three likely ones.
  std::vector<std::string> fields;  // The names of the fields, which show their evaporation and diffusion.

  std::vector<std::string> rules;
  std::vector<std::string> world;
  std::vector<std::string> breeds;
  std::vector<std::string> planes;  // The rest of what fields and layers have.
  std::vector<std::string> view;
};

}  // namespace myxo
