#include "app/window/explore/mutation.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/window/widgets/slider_scale.hpp"
#include "sim/files/life_rule_3d.hpp"

namespace myxo {
namespace {

// A variation that changed every parameter would teach nothing about any, so about this many change.
constexpr double changes_at_least_spread = 2;
constexpr double changes_at_most_spread = 6;
constexpr int most_attempts = 50;

bool can_mutate(const Parameter& parameter) {
  const Value& value = parameter.value;
  if (parameter.effect == Effect::view) return false;
  if (parameter.free_text) return !parameter.free_text->examples.empty();
  if (std::holds_alternative<Numbers>(value)) return parameter.has_range();
  // A whole number with no range, such as the size of a problem, could make a run of any cost.
  if (std::holds_alternative<std::int64_t>(value))
    return SliderScale::suits(parameter) && parameter.high <= 1e4;
  return std::holds_alternative<double>(value) || std::holds_alternative<bool>(value) ||
         parameter.choices.size() > 1;
}

bool is_view_colour(const Parameter& parameter) {
  return parameter.effect == Effect::view && std::holds_alternative<Colour>(parameter.value);
}

// The ends of the range reflect, so that values do not pile up there.
double reflected(double fraction) {
  return std::abs(std::remainder(fraction, 2));
}

std::string mutated_number(const Parameter& parameter, double shift) {
  const double value = number_in(parameter.value);
  // With no slider to go by, or with one that reaches far beyond what is sensible, the value is scaled.
  if (!SliderScale::suits(parameter) || parameter.high > 1e6) {
    const double scaled = value == 0 ? shift : value * std::exp2(4 * shift);
    // With no range, a whole number may be a count, as the variables of a P system are.
    if (!parameter.has_range() && value == std::round(value))
      return fmt::format("{}", std::round(scaled) + 0.0);
    return fmt::format("{:.3g}", std::clamp(scaled, parameter.low, parameter.high));
  }
  const SliderScale scale(parameter);
  return fmt::format("{}", scale.value_at(reflected(scale.fraction_of(value) + shift)));
}

// The digits of a rule such as B3/S23 are its conditions, so a neighbouring rule has one more or one fewer.
std::string mutated_text(std::string text, std::mt19937& random) {
  if (text.starts_with("3D")) {
    LifeRule3d rule = LifeRule3d::parse(text);
    (random() % 2 == 0 ? rule.survival : rule.birth) ^=
        2U << (random() % std::min(std::popcount(rule.neighbours()), 14));
    return rule.text();
  }
  const std::size_t place = random() % (std::min(text.find(':'), text.size()) + 1);
  if (random() % 2 == 0) return text.insert(place, 1, static_cast<char>('1' + (random() % 8)));
  return place < text.size() && text[place] >= '0' && text[place] <= '9' ? text.erase(place, 1) : text;
}

std::string mutated(const Parameter& parameter, double spread, std::mt19937& random) {
  std::normal_distribution<double> shift(0, spread / 2);
  if (parameter.name == "seed") return std::to_string(100'000 + (random() % 900'000));
  if (parameter.free_text) return mutated_text(to_text(parameter.value), random);
  if (const auto* numbers = std::get_if<Numbers>(&parameter.value)) {
    Numbers moved = *numbers;
    const SliderScale scale({.value = 0.0, .low = parameter.low, .high = parameter.high});
    for (double& part : moved.parts)
      part = scale.value_at(reflected(scale.fraction_of(part) + shift(random)));
    return moved.text();
  }
  const bool* flag = std::get_if<bool>(&parameter.value);
  if (flag == nullptr && parameter.choices.empty()) return mutated_number(parameter, shift(random));
  // A switch or a choice is a large change, so it is rare at a small spread.
  if (!std::bernoulli_distribution(spread)(random)) return to_text(parameter.value);
  return flag != nullptr ? to_text(!*flag) : parameter.choices[random() % parameter.choices.size()];
}

void turn_hues(const Parameters& parameters, double turn, Mutations& mutations) {
  for (const Parameter& parameter : parameters.all()) {
    if (!is_view_colour(parameter)) continue;
    Colour colour = std::get<Colour>(parameter.value);
    float hue = 0;
    float saturation = 0;
    float value = 0;
    ImGui::ColorConvertRGBtoHSV(colour.red, colour.green, colour.blue, hue, saturation, value);
    ImGui::ColorConvertHSVtoRGB(static_cast<float>(hue + turn - std::floor(hue + turn)), saturation, value,
                                colour.red, colour.green, colour.blue);
    mutations[parameter.name] = colour.text();
  }
}

bool is_new_value(Parameters parameters, const std::string& name, const std::string& text) {
  try {
    const Value before = parameters.at(name).value;
    parameters.set_from_text(name, text);
    return parameters.at(name).value != before;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> mutable_names(const Parameters& parameters) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters.all()) {
    const std::string& name = parameter.name;
    const bool shapes_the_run = std::ranges::count(parameters.main(), name) > 0 || parameter.free_text ||
                                name.find('.') == std::string::npos || name.ends_with(".evaporation") ||
                                name.ends_with(".diffusion");
    if (name != "seed" && shapes_the_run && can_mutate(parameter) && parameter.in_force &&
        parameters.matters(parameter))
      names.push_back(name);
  }
  if (std::ranges::any_of(parameters.all(), is_view_colour)) names.emplace_back(all_colours);
  names.emplace_back("seed");
  return names;
}

Mutations mutate(const Parameters& parameters, const std::set<std::string>& locked, double spread,
                 std::mt19937& random) {
  std::vector<std::string> names = mutable_names(parameters);
  std::erase_if(names, [&](const std::string& name) { return locked.contains(name); });
  const bool turns_hues = std::erase(names, all_colours) > 0;
  const auto wanted = static_cast<std::size_t>(
      std::lround(std::lerp(changes_at_least_spread, changes_at_most_spread, spread)));
  Mutations mutations;
  if (std::erase(names, "seed") > 0) mutations["seed"] = mutated(parameters.at("seed"), spread, random);
  // The main parameters are the ones that matter most, so each is chosen three times as often.
  for (const std::string& name : parameters.main()) {
    if (std::ranges::count(names, name) > 0) names.insert(names.end(), 2, name);
  }
  const std::size_t enough = mutations.size() + wanted;
  for (int attempt = 0; attempt < most_attempts && !names.empty() && mutations.size() < enough; ++attempt) {
    const Parameter& parameter = parameters.at(names[random() % names.size()]);
    const std::string text = mutated(parameter, spread, random);
    if (is_new_value(parameters, parameter.name, text)) mutations[parameter.name] = text;
  }
  if (turns_hues) turn_hues(parameters, std::normal_distribution<double>(0, spread / 3)(random), mutations);
  return mutations;
}

}  // namespace myxo
