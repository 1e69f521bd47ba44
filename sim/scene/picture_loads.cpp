#include "sim/scene/picture_loads.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/files/picture.hpp"
#include "sim/files/words.hpp"
#include "sim/parameters/picture_parameters.hpp"

namespace myxo {
namespace {

std::string part_filled_by(const Override& load) {
  return lower_case(trim(load.name));
}

void take_from_pictures(Parameters& parameters, const std::string& part) {
  for (int number = 1; number <= most_pictures; ++number) {
    std::vector<std::string> parts = parts_of_picture(parameters, number);
    if (std::erase(parts, part) == 0) continue;
    parameters.set(picture_parameter(number, "becomes"), join(parts, "+"));
    if (parts.empty()) parameters.set(picture_parameter(number, "source"), Picture{});
  }
}

// Parts that load the same words or file share a number, so that they are placed together.
int number_for(const Parameters& parameters, const Override& load) {
  for (const std::string& wanted : {load.text, std::string()}) {
    for (int number = 1; number <= most_pictures; ++number) {
      if (placed_picture(parameters, number).picture.path == wanted) return number;
    }
  }
  throw Error::input(load.place,
                     fmt::format("a world may start from {} different words or pictures", most_pictures));
}

void place_load(Parameters& parameters, const Override& load) {
  const int number = number_for(parameters, load);
  std::vector<std::string> parts = parts_of_picture(parameters, number);
  parts.push_back(part_filled_by(load));
  parameters.set(picture_parameter(number, "becomes"), join(parts, "+"), load.place);
  parameters.set(picture_parameter(number, "source"), load.text, load.place);
  // This puts the placement in force, so that it is listed and saved.
  for (const char* setting : {"x", "y", "scale", "use"}) {
    const std::string name = picture_parameter(number, setting);
    parameters.set(name, parameters.at(name).value);
  }
}

}  // namespace

void take_picture_sources(SceneFile& file, Parameters& parameters) {
  for (int number = 1; number <= most_pictures; ++number) {
    const std::string name = picture_parameter(number, "source");
    if (file.first(name) == nullptr) continue;
    const Setting& setting = *file.take(name);
    parameters.set(name, setting.text().empty() ? std::string() : setting.path().string(), setting.place);
  }
}

std::vector<Override> place_loads(std::vector<Override> loads, const std::vector<std::string>& stretched,
                                  Parameters& parameters) {
  for (const Override& load : loads) take_from_pictures(parameters, part_filled_by(load));
  std::vector<Override> left;
  for (auto load = loads.begin(); load != loads.end(); ++load) {
    const std::string part = part_filled_by(*load);
    const auto fills_the_same = [&](const Override& other) { return part_filled_by(other) == part; };
    if (!names_words(load->text) &&
        (!is_picture_file(load->text) || std::ranges::count(stretched, part) > 0)) {
      left.push_back(*load);
    } else if (std::none_of(load + 1, loads.end(), fills_the_same)) {
      std::erase_if(left, fills_the_same);
      place_load(parameters, *load);
    }
  }
  return left;
}

bool is_placed_load(const Parameters& parameters, const std::string& part, const std::string& source) {
  if (names_words(source)) return true;
  for (int number = 1; number <= most_pictures; ++number) {
    const auto own = [&](const char* setting) {
      return to_text(parameters.at(picture_parameter(number, setting)).default_value);
    };
    if (const std::string parts = own("becomes");
        own("source") == source && std::ranges::count(split(parts, '+'), part) > 0)
      return true;
  }
  return false;
}

}  // namespace myxo
