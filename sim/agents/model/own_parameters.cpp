#include "sim/agents/model/own_parameters.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/files/life_rule_3d.hpp"

namespace myxo::agents {
namespace {

using namespace std::string_literals;
using Shape = Numbers::Shape;

// Each is a row of the window, and a member of a struct that the device's compiler must read.
constexpr std::size_t most_parameters = 4096;

Value named_type(const Setting& type) {
  const std::vector<std::pair<std::string, Value>> types{{"int", std::int64_t{}},
                                                         {"float", 0.0},
                                                         {"bool", false},
                                                         {"colour", Colour{}},
                                                         {"vec2", Numbers{Shape::vec2}},
                                                         {"vec3", Numbers{Shape::vec3}},
                                                         {"vec4", Numbers{Shape::vec4}},
                                                         {"quat", Numbers{Shape::quat}},
                                                         {"mat4", Numbers{Shape::mat4}},
                                                         {"image", Picture{}},
                                                         {"life_rule", ""s}};
  const std::string named = lower_case(type.text());
  std::vector<std::string> names;
  for (const auto& [name, value] : types) {
    if (name == named) return value;
    names.push_back(name);
  }
  throw Error::input(type.place, fmt::format("there is no type '{}'", named), suggest(named, names));
}

FreeText life_rule_text() {
  return {
      .tidy = [](std::string_view text, const Place& place) { return LifeRule3d::parse(text, place).text(); },
      .implies = [](std::string_view) { return std::vector<std::pair<std::string, Value>>(); },
      .examples = {{"Bays's 5766", "3D5..7/6"},
                   {"Bays's 4555", "3D4,5/5"},
                   {"Coral", "3D5..8/6,7,9,12"},
                   {"Clouds", "3D13..26/13,14,17..19"},
                   {"Crystal", "3D0..6/1F"},
                   {"Lattice", "3D0..26/1"}}};
}

std::string list_text(const Setting& list) {
  std::vector<std::string> items(list.values.size());
  std::ranges::transform(list.values, items.begin(), to_text);
  return join(items, ",");
}

Value implied_type(const Setting& first, const std::string& name) {
  if (first.is_list) {
    for (const Shape shape : {Shape::vec2, Shape::vec3, Shape::vec4, Shape::mat4}) {
      if (Numbers::parse(list_text(first), {shape})) return Numbers{shape};
    }
    throw Error::input(first.place, fmt::format("as a list, {} must have 2, 3, 4 or 16 numbers", name));
  }
  if (std::holds_alternative<bool>(first.value())) return false;
  if (!std::holds_alternative<std::string>(first.value())) return 0.0;
  if (first.text().starts_with('#')) return Colour{};
  throw Error::input(first.place, fmt::format("{} must be a number, not the text '{}'", name, first.text()),
                     "Give it choices, or type = \"image\" if that is a picture's file.");
}

// The lengths of an array or a matrix: [COUNT], or [ROWS, COLUMNS].
Value matrix_type(const Setting& shape) {
  std::vector<std::int64_t> lengths;
  for (const Value& length : shape.values) {
    const auto* whole = std::get_if<std::int64_t>(&length);
    lengths.push_back(whole != nullptr && *whole <= Numbers::most_parts ? *whole : 0);
  }
  const std::int64_t rows = lengths.size() == 2 ? lengths.front() : 1;
  if (lengths.empty() || lengths.size() > 2 || std::ranges::min(lengths) < 1 ||
      rows * lengths.back() > Numbers::most_parts)
    throw Error::input(shape.place, fmt::format("an array has one or two lengths, and up to {} numbers",
                                                grouped(Numbers::most_parts)));
  return Numbers{.shape = Shape::matrix,
                 .rows = static_cast<int>(lengths.size() == 2 ? rows : 0),
                 .columns = static_cast<int>(lengths.back())};
}

// What the setting says, in a form that `Parameter::checked` takes.
Value given_value(const Setting& setting, const Value& type) {
  if (const auto* numbers = std::get_if<Numbers>(&type); numbers != nullptr && setting.is_list) {
    const std::size_t columns = numbers->shape == Shape::matrix ? numbers->columns : 4;
    for (const Value& item : setting.values) {
      if (const auto* row = std::get_if<Numbers>(&item); row != nullptr && row->parts.size() != columns)
        throw Error::input(setting.place, fmt::format("a list within {} must be a matrix's row of {} numbers",
                                                      setting.key, columns));
    }
    return list_text(setting);
  }
  if (std::holds_alternative<Picture>(type) && !setting.text().empty()) return setting.path().string();
  return setting.value();
}

void read_range(const Setting& range, Parameter& parameter) {
  const auto* numbers = std::get_if<Numbers>(&parameter.value);
  const bool suits = numbers != nullptr ? numbers->shape != Shape::quat
                                        : std::holds_alternative<double>(parameter.value) ||
                                              std::holds_alternative<std::int64_t>(parameter.value);
  if (!suits) {
    throw Error::input(range.place, fmt::format("{} cannot have a range", parameter.name),
                       "Only an int, a float, a vec2, a vec3, a vec4, a mat4 or an array can.");
  }
  const auto end = [&](const Value& value) { return parse_number<double>(to_text(value)).value_or(NAN); };
  if (range.values.size() != 2 || !(end(range.values[0]) < end(range.values[1]))) {
    throw Error::input(range.place, "a range is two numbers, the lower first, such as [0, 90]");
  }
  parameter.low = std::max(parameter.low, end(range.values[0]));
  parameter.high = std::min(parameter.high, end(range.values[1]));
}

Effect read_effect(const Setting& effect) {
  const Parameter effects{.name = "effect", .value = ""s, .choices = {"live", "restart", "view"}};
  const Value chosen = effects.checked(effect.value(), effect.place);
  if (chosen == Value("live"s)) return Effect::live;
  return chosen == Value("view"s) ? Effect::view : Effect::restart;
}

Parameter read_parameter(SceneFile& file, const std::string& name, const Place& place, bool is_3d) {
  const std::string table = "params." + name + ".";
  const Setting* value = file.take(table + "value");
  if (value == nullptr) throw Error::input(place, fmt::format("the parameter {} needs a value", name));
  Parameter parameter{
      .name = name, .help = file.take_text(table + "help"), .unit = file.take_text(table + "unit")};
  parameter.shown = lower_case(file.take_text(table + "shown"));
  if (const Setting* choices = file.take(table + "choices")) {
    for (const std::string& choice : choices->texts()) {
      check_name(parameter.choices.emplace_back(lower_case(choice)), choices->place);
    }
  }
  const Setting* type = file.take(table + "type");
  if (const Setting* shape = file.take(table + "shape")) {
    parameter.value = matrix_type(*shape);
  } else if (parameter.choices.empty()) {
    // The first value given implies the type, so that a preset cannot change it.
    parameter.value = type != nullptr ? named_type(*type) : implied_type(*file.first(table + "value"), name);
    if (std::holds_alternative<std::string>(parameter.value)) {
      if (!is_3d) throw Error::input(place, "a life_rule is for a world in three dimensions");
      parameter.free_text = life_rule_text();
    }
  } else if (type == nullptr) {
    parameter.value = ""s;
  } else {
    throw Error::input(type->place, fmt::format("{} has choices, so it takes no type", name));
  }
  if (auto* numbers = std::get_if<Numbers>(&parameter.value);
      numbers != nullptr && numbers->shape <= Shape::vec3) {
    if (!is_3d && numbers->shape == Shape::vec3)
      throw Error::input(place, fmt::format("{} has three parts, and the world has two dimensions", name));
    if (is_3d) numbers->shape = Shape::vec3;
  }
  if (std::holds_alternative<std::int64_t>(parameter.value)) {
    parameter.low = INT32_MIN;
    parameter.high = INT32_MAX;
  }
  if (const Setting* range = file.take(table + "range")) read_range(*range, parameter);
  if (const Setting* effect = file.take(table + "effect")) parameter.effect = read_effect(*effect);
  if (const Setting* scale = file.take(table + "logarithmic")) {
    parameter.logarithmic = std::get<bool>(
        Parameter{.name = "logarithmic", .value = false}.checked(scale->value(), scale->place));
  }
  parameter.value = parameter.checked(given_value(*value, parameter.value), value->place);
  return parameter;
}

void check_shown(const Parameter& array, const Model& model, const SceneFile& file) {
  if (array.shown.empty()) return;
  const Place& place = file.first("params." + array.name + ".shown")->place;
  if (!is_in_table(array.value))
    throw Error::input(place, fmt::format("shown is for an array, and {} is none", array.name));
  const auto count = std::ranges::find(model.params, array.shown, &Parameter::name);
  if (count == model.params.end() || !std::holds_alternative<std::int64_t>(count->value))
    throw Error::input(place,
                       fmt::format("shown takes the name of an int parameter, and {} is none", array.shown));
}

}  // namespace

void declare_own_parameters(Model& model, SceneFile& file, Parameters& parameters) {
  std::vector<std::string> names;
  for (const auto& [name, place] : file.names_in("params")) {
    check_name(name, place);
    // A lone value in a scene that extends another is a misspelt setting, rather than a new parameter.
    const Setting* heading = file.first("params." + name);
    if (heading == nullptr && file.is_extension(place)) {
      throw Error::input(place, fmt::format("there is no parameter '{}'", name), suggest(name, names));
    }
    if (names.size() == most_parameters) {
      throw Error::input(place, fmt::format("a model may have {} parameters", grouped(most_parameters)),
                         "An array of numbers counts as one.");
    }
    Parameter parameter = read_parameter(file, name, place, model.is_3d);
    parameters.add(parameter, place);
    model.params.push_back(std::move(parameter));
    names.push_back(name);
  }
  for (const Parameter& parameter : model.params) check_shown(parameter, model, file);
}

}  // namespace myxo::agents
