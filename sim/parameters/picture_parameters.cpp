#include "sim/parameters/picture_parameters.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace myxo {
namespace {

constexpr std::string_view picture_prefix = "picture.";

// Names may be joined by commas, spaces or plus signs. A sweep's list of values needs the last.
std::vector<std::string> names_in_list(std::string_view text) {
  const std::string spaced = replace_all(replace_all(lower_case(text), ",", " "), "+", " ");
  std::vector<std::string> names;
  for (const std::string_view name : split(spaced, ' ')) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  return names;
}

FreeText list_of_parts(const std::vector<std::string>& parts) {
  const auto tidy = [parts](std::string_view text, const Place& place) {
    const std::vector<std::string> named = names_in_list(text);
    for (const std::string& name : named) {
      if (std::ranges::count(parts, name) == 0) {
        throw Error::input(place,
                           fmt::format("this world has no '{}' for words or a picture to become", name),
                           suggest(name, parts));
      }
    }
    std::vector<std::string> chosen = parts;
    std::erase_if(chosen, [&](const std::string& part) { return std::ranges::count(named, part) == 0; });
    return join(chosen, "+");
  };
  return {.tidy = tidy,
          .implies = [](std::string_view /*text*/) { return std::vector<std::pair<std::string, Value>>(); }};
}

std::string sibling_of(const Parameter& parameter, std::string_view setting) {
  return parameter.name.substr(0, parameter.name.rfind('.') + 1).append(setting);
}

}  // namespace

void add_picture_parameters(Parameters& parameters, const std::vector<std::string>& parts, bool has_agents) {
  using namespace std::string_literals;
  for (int number = 1; number <= most_pictures; ++number) {
    const auto add = [&](Parameter parameter) {
      parameter.label = fmt::format("Picture {} {}", number, parameter.name);
      parameter.effect = parameter.name == "return" ? Effect::live : Effect::restart;
      parameter.name = picture_parameter(number, parameter.name);
      parameter.in_force = false;
      parameters.add(std::move(parameter));
    };
    add({.name = "source", .value = Picture{}, .help = "A picture's file, or text: and some words."});
    add({.name = "becomes",
         .value = ""s,
         .help = "The parts of the world that start from it, joined by +.",
         .free_text = list_of_parts(parts)});
    add({"x", 0.5, 0, 1, "Its middle, as a share of the world's width."});
    add({"y", 0.5, 0, 1, "Its middle, as a share of the world's height."});
    add({.name = "scale",
         .value = 0.8,
         .low = 0.02,
         .high = 4,
         .help = "At 1 it just fits the world.",
         .logarithmic = true});
    // The choices are in the order of PictureUse.
    add({.name = "use",
         .value = "figure"s,
         .help = "Which pixels count. The figure is what stands out from the picture's border, and the "
                 "background is all the rest of the world.",
         .choices = {"figure", "background", "light", "dark"}});
    if (!has_agents) continue;
    add({.name = "return",
         .value = 0.0,
         .low = 0,
         .high = 1,
         .help = "The chance, in each step, that an agent goes back onto it. This keeps the shape in sight.",
         .logarithmic = true});
  }
}

std::string picture_parameter(int number, std::string_view setting) {
  return fmt::format("{}{}.{}", picture_prefix, number, setting);
}

bool is_picture_parameter(std::string_view name) {
  return name.starts_with(picture_prefix);
}

bool is_unused_picture_parameter(const Parameter& parameter, const Parameters& values) {
  return !parameter.in_force && is_picture_parameter(parameter.name) &&
         !values.get<Picture>(sibling_of(parameter, "source")).pixels;
}

PlacedPicture placed_picture(const Parameters& parameters, int number) {
  const auto real = [&](const char* setting) {
    return parameters.get<double>(picture_parameter(number, setting));
  };
  return {parameters.get<Picture>(picture_parameter(number, "source")), real("x"), real("y"), real("scale"),
          static_cast<PictureUse>(parameters.choice(picture_parameter(number, "use")))};
}

std::vector<std::string> parts_of_picture(const Parameters& parameters, int number) {
  const auto& list = parameters.get<std::string>(picture_parameter(number, "becomes"));
  return list.empty() ? std::vector<std::string>() : names_in_list(list);
}

std::vector<PlacedPicture> pictures_for(const Parameters& parameters, std::string_view part) {
  std::vector<PlacedPicture> pictures;
  for (int number = 1; number <= most_pictures; ++number) {
    if (std::ranges::count(parts_of_picture(parameters, number), part) == 0) continue;
    if (PlacedPicture placed = placed_picture(parameters, number); placed.picture.pixels)
      pictures.push_back(std::move(placed));
  }
  return pictures;
}

std::string why_picture_has_no_effect(const Parameter& parameter, const Parameters& values) {
  // Emptying a source or a list is how a picture is taken away.
  if (to_text(values.at(parameter.name).value).empty()) return {};
  for (const std::string& needed : {sibling_of(parameter, "source"), sibling_of(parameter, "becomes")}) {
    if (needed != parameter.name && to_text(values.at(needed).value).empty()) return needed + " is empty";
  }
  return {};
}

}  // namespace myxo
