#include "app/window/explore/palettes.hpp"

#include "base/text.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {
namespace {

// A colour with less luminance than this is a haze or an afterglow.
constexpr float brightest_dim_colour = 0.2F;

}  // namespace

std::vector<Palette> Palette::built_in() {
  std::vector<Palette> palettes;
  SceneFile file("lists/palettes");
  for (const std::string& line : file.take("palettes")->texts()) {
    const std::vector<std::string_view> sides = split(line, '=');
    std::vector<Colour> colours;
    for (const std::string_view word : split(trim(sides.at(1)), ' '))
      colours.push_back(Colour::parse(word).value());
    palettes.push_back(
        {std::string(trim(sides[0])), colours.at(0), colours.at(1), {colours.begin() + 2, colours.end()}});
  }
  return palettes;
}

RunEditor::Settings Palette::applied_to(const Parameters& parameters) const {
  RunEditor::Settings settings = default_colours(parameters);
  std::size_t used = 0;
  Colour last = bright.front();
  for (auto& [parameter, text] : settings) {
    const glm::vec3 usual = Colour::parse(text)->linear();
    if (parameter == "view.ground") {
      text = ground.text();
    } else if (parameter.ends_with(".haze") ||
               glm::dot(usual, glm::vec3(0.21F, 0.72F, 0.07F)) < brightest_dim_colour) {
      // A haze leans towards the colour before it, so that the hazes of two fields can be told apart.
      text = colour_from_linear(blend_perceptually(dim.linear(), 0.25F * last.linear(), 0.25F)).text();
    } else {
      last = bright[used++ % bright.size()];
      text = last.text();
    }
  }
  return settings;
}

RunEditor::Settings default_colours(const Parameters& parameters) {
  RunEditor::Settings settings;
  for (const Parameter& parameter : parameters.all()) {
    if (parameter.effect == Effect::view && std::holds_alternative<Colour>(parameter.value))
      settings.emplace_back(parameter.name, to_text(parameter.default_value));
  }
  return settings;
}

}  // namespace myxo
