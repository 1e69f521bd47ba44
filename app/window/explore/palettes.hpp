#pragma once

#include <string>
#include <vector>

#include "app/window/session/run_editor.hpp"

namespace myxo {

// A set of colours that suit one another, from assets/lists/palettes.toml.
struct Palette {
  static std::vector<Palette> built_in();

  // Gives a colour to each colour of the view, by the part that its default plays: ground, dim or bright.
  RunEditor::Settings applied_to(const Parameters& parameters) const;

  std::string name;
  Colour ground;
  Colour dim;
  std::vector<Colour> bright;
};

// The colours that the scene's file gives. It is empty if the view has none.
RunEditor::Settings default_colours(const Parameters& parameters);

}  // namespace myxo
