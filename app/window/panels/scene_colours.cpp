#include "app/window/panels/scene_colours.hpp"

#include "app/window/widgets/widgets.hpp"

namespace myxo {

std::optional<Colour> colour_of(const Parameters& parameters, const std::string& owner) {
  const Parameter* parameter = parameters.find(owner + ".colour");
  const Colour* colour = parameter != nullptr ? std::get_if<Colour>(&parameter->value) : nullptr;
  return colour != nullptr ? std::optional(*colour) : std::nullopt;
}

ImU32 colour_of_measure(const Parameters& parameters, const std::string& name) {
  const std::optional<Colour> own = colour_of(parameters, name.substr(0, name.find('.')));
  // Walls and nests are too dark to be seen on a panel.
  const bool is_bright = own && (0.3F * own->red) + (0.6F * own->green) + (0.1F * own->blue) > 0.4F;
  return is_bright ? widgets::packed(*own) : palette::accent;
}

}  // namespace myxo
