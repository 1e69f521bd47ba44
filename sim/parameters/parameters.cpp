#include "sim/parameters/parameters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "sim/files/picture.hpp"
#include "sim/files/words.hpp"
#include "sim/parameters/picture_parameters.hpp"

namespace myxo {
namespace {

struct Description {
  std::string operator()(bool /*flag*/) const { return "true or false"; }
  std::string operator()(std::int64_t /*whole*/) const { return "a whole number"; }
  std::string operator()(double /*number*/) const { return "a number"; }
  std::string operator()(const std::string& /*choice*/) const { return "a name"; }
  std::string operator()(const Colour& /*colour*/) const { return "a colour such as #ff8800"; }
  std::string operator()(const Size& size) const {
    return size.is_3d() ? "a size with a depth, such as 128x128x64" : "a size such as 1280x800";
  }
  std::string operator()(const Numbers& numbers) const { return numbers.description(); }
  std::string operator()(const Picture& /*picture*/) const { return "the name of a picture file"; }
};

struct Spelling {
  std::string operator()(const std::string& choice) const { return choice; }
  std::string operator()(const Colour& colour) const { return colour.text(); }
  std::string operator()(const Size& size) const { return size.text(); }
  std::string operator()(const Numbers& numbers) const { return numbers.text(); }
  std::string operator()(const Picture& picture) const { return picture.path; }
  std::string operator()(const auto& scalar) const { return fmt::format("{}", scalar); }
};

template <class Type>
bool is(const Value& value) {
  return std::holds_alternative<Type>(value);
}

// Converts `value` to the type of `like` if that loses nothing, and otherwise returns it unchanged.
Value converted(const Value& value, const Value& like) {
  if (is<double>(like) && is<std::int64_t>(value)) return static_cast<double>(std::get<std::int64_t>(value));
  if (const auto* number = std::get_if<double>(&value); number != nullptr && is<std::int64_t>(like)) {
    if (std::abs(*number) < 0x1p53 && std::trunc(*number) == *number)
      return static_cast<std::int64_t>(*number);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    if (is<std::string>(like)) return lower_case(trim(*text));
    if (const auto colour = Colour::parse(trim(*text)); colour && is<Colour>(like)) return *colour;
    if (const auto size = Size::parse(*text); size && is<Size>(like)) return *size;
    if (const auto* usual = std::get_if<Numbers>(&like)) {
      if (const auto numbers = Numbers::parse(*text, *usual)) return *numbers;
    }
    if (is<Picture>(like)) return Picture{*text};
  }
  return value;
}

bool has_type_of(const Value& value, const Value& like) {
  if (value.index() != like.index()) return false;
  if (is<Size>(value)) return std::get<Size>(value).is_3d() == std::get<Size>(like).is_3d();
  const auto* numbers = std::get_if<Numbers>(&value);
  return numbers == nullptr ||
         (numbers->description() == std::get<Numbers>(like).description() && numbers->is_complete());
}

Value read_value(std::string_view text, const Value& like) {
  const std::string word = lower_case(trim(text));
  if (is<bool>(like)) {
    if (word == "true" || word == "on" || word == "1") return true;
    if (word == "false" || word == "off" || word == "0") return false;
  }
  if (is<std::int64_t>(like) || is<double>(like)) {
    if (const auto whole = parse_number<std::int64_t>(word)) return *whole;
    if (const auto number = parse_number<double>(word)) return *number;
  }
  return std::string(text);
}

bool in_range(const Parameter& parameter, const Value& value) {
  const auto fits = [&](double number) { return number >= parameter.low && number <= parameter.high; };
  if (const auto* number = std::get_if<double>(&value)) return fits(*number);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return fits(static_cast<double>(*whole));
  if (const auto* size = std::get_if<Size>(&value))
    return fits(size->width) && fits(size->height) && (!size->is_3d() || fits(size->depth));
  if (const auto* numbers = std::get_if<Numbers>(&value)) return std::ranges::all_of(numbers->parts, fits);
  return true;
}

// Of a long array, this names the first number that is out of range.
std::string culprit_in(const Parameter& parameter, const Value& value) {
  const auto* numbers = std::get_if<Numbers>(&value);
  if (numbers == nullptr || numbers->parts.size() <= 4) return to_text(value);
  const auto wrong =
      std::ranges::find_if(numbers->parts, [&](double part) { return !in_range(parameter, part); });
  const auto index = wrong - numbers->parts.begin();
  return numbers->rows > 0
             ? fmt::format("{} at [{}][{}]", *wrong, index / numbers->columns, index % numbers->columns)
             : fmt::format("{} at [{}]", *wrong, index);
}

Picture loaded(const Picture& picture, const std::string& name, const Place& place) {
  if (picture.path.empty()) return {};
  if (picture.pixels) return picture;
  if (names_words(picture.path)) return draw_words(picture.path.substr(words_prefix.size()), place);
  try {
    return read_colour_picture(picture.path);
  } catch (const Error& error) {
    if (is_picture_parameter(name)) throw;
    throw Error::input(place, fmt::format("{} cannot take this file: {}", name, error.what()));
  }
}

}  // namespace

Value Parameter::checked(const Value& given, const Place& place) const {
  Value result = converted(given, value);
  if (!has_type_of(result, value)) {
    const char* form = !is<std::string>(given) ? "{}" : is<Numbers>(value) ? "'{}'" : "the text '{}'";
    const std::string quoted = fmt::format(fmt::runtime(form), first_bytes(to_text(given), 200));
    throw Error::input(place,
                       fmt::format("{} must be {}, not {}", name, std::visit(Description{}, value), quoted));
  }
  if (!in_range(*this, result)) {
    const char* where = is<Size>(result) ? " on each side" : is<Numbers>(result) ? " in each part" : "";
    throw Error::input(place, fmt::format("{} must be from {:.10g} to {:.10g}{}, not {}", name, low, high,
                                          where, culprit_in(*this, result)));
  }
  if (const auto* turn = std::get_if<Numbers>(&result);
      turn != nullptr && turn->shape == Numbers::Shape::quat) {
    if (const auto rotation = turn->normalised()) return *rotation;
    throw Error::input(place, fmt::format("{} is a rotation, so it cannot be all zeros", name),
                       "For no rotation, use 0,0,0,1.");
  }
  if (const auto* picture = std::get_if<Picture>(&result)) return loaded(*picture, name, place);
  if (free_text) return free_text->tidy(std::get<std::string>(given), place);
  if (const auto* choice = std::get_if<std::string>(&result)) {
    if (std::ranges::count(choices, *choice) == 0) {
      throw Error::input(place, fmt::format("{} cannot be '{}'", name, *choice), suggest(*choice, choices));
    }
  }
  return result;
}

std::string to_text(const Value& value) {
  return std::visit(Spelling{}, value);
}

void Parameters::add(Parameter parameter, const Place& place) {
  if (find(parameter.name) != nullptr) {
    throw Error::input(place, fmt::format("there is already a parameter named {}", parameter.name));
  }
  parameter.value = parameter.checked(parameter.value, place);
  parameter.default_value = parameter.value;
  table_.push_back(std::move(parameter));
}

void Parameters::add_first(Parameter parameter) {
  add(std::move(parameter));
  std::ranges::rotate(table_, table_.end() - 1);
}

const Parameter* Parameters::entry_chooser() const {
  const auto found = std::ranges::find_if(table_, &Parameter::names_entry);
  return found == table_.end() ? nullptr : &*found;
}

void Parameters::remove(std::string_view name) {
  std::erase(main_, name);
  std::erase_if(table_, [&](const Parameter& parameter) { return parameter.name == name; });
}

const Parameter* Parameters::find(std::string_view name) const {
  const auto found = std::ranges::find(table_, name, &Parameter::name);
  return found == table_.end() ? nullptr : &*found;
}

const Parameter& Parameters::at(std::string_view name, const Place& place) const {
  if (const Parameter* parameter = find(name)) return *parameter;
  std::vector<std::string> names;
  for (const Parameter& parameter : table_) {
    if (is_picture_parameter(name) || !is_unused_picture_parameter(parameter, *this))
      names.push_back(parameter.name);
  }
  throw Error::input(place, fmt::format("there is no parameter '{}'", name), suggest(name, names));
}

Parameter& Parameters::entry(std::string_view name, const Place& place) {
  return table_[&at(name, place) - table_.data()];
}

void Parameters::set(std::string_view name, const Value& value, const Place& place) {
  Parameter& parameter = entry(name, place);
  parameter.value = parameter.checked(value, place);
  parameter.in_force = true;
  if (!parameter.alternative.empty()) entry(parameter.alternative, place).in_force = false;
  if (!parameter.free_text) return;
  for (const auto& [other, implied] : parameter.free_text->implies(std::get<std::string>(value)))
    set(other, implied, place);
}

const Parameter& Parameters::at_typed(std::string_view name, const Place& place) const {
  // Only the variables of a program, such as a P system, have capitals in their names.
  return at(find(trim(name)) != nullptr ? std::string(trim(name)) : lower_case(trim(name)), place);
}

void Parameters::set_from_text(std::string_view name, std::string_view text, const Place& place) {
  const Parameter& parameter = at_typed(name, place);
  set(parameter.name, read_value(text, parameter.value), place);
}

void Parameters::mark_main(const std::vector<std::string>& names, const Place& place) {
  main_.clear();
  for (const std::string& typed : names) {
    const std::string& name = at_typed(typed, place).name;
    if (std::ranges::count(main_, name) > 0)
      throw Error::input(place, fmt::format("main names {} twice", name));
    main_.push_back(name);
  }
}

void Parameters::show_equivalent(std::string_view name, const Value& value) {
  Parameter& parameter = entry(name, {});
  if (!parameter.in_force) parameter.value = parameter.checked(value, {});
}

void Parameters::make_values_default() {
  for (Parameter& parameter : table_) parameter.default_value = parameter.value;
}

bool Parameters::matters(const Parameter& parameter) const {
  if (is_unused_picture_parameter(parameter, *this)) return false;
  const auto& [name, text] = parameter.matters_when;
  return name.empty() || to_text(at(name).value) == text;
}

float Parameters::number(std::string_view name) const {
  return static_cast<float>(std::get<double>(converted(at(name).value, 0.0)));
}

int Parameters::choice(std::string_view name) const {
  const Parameter& parameter = at(name);
  const auto& choices = parameter.choices;
  return static_cast<int>(std::ranges::find(choices, std::get<std::string>(parameter.value)) -
                          choices.begin());
}

}  // namespace myxo
