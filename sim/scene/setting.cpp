// The settings of one scene file, from its TOML.

#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/files/words.hpp"
#include "sim/scene/toml_reading.hpp"

namespace myxo {
namespace {

constexpr std::size_t longest_key = 300;

Value read_scalar(const toml::node& node, const Setting& setting) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto* number = node.as_floating_point()) return number->get();
  if (const auto* text = node.as_string()) return text->get();
  throw Error::input(setting.place,
                     fmt::format("{} may hold only numbers, text, true or false", setting.key));
}

// The only lists within a list are the rows of a matrix.
Value read_item(const toml::node& node, const Setting& setting) {
  const auto* list = node.as_array();
  if (list == nullptr) return read_scalar(node, setting);
  Numbers row{.shape = Numbers::Shape::matrix, .columns = static_cast<int>(list->size())};
  for (const toml::node& item : *list) {
    if (item.is_number()) row.parts.push_back(item.value_or<double>(NAN));
  }
  if (list->empty() || !row.is_complete()) {
    throw Error::input(setting.place,
                       fmt::format("a list within {} must be a matrix's row of numbers", setting.key));
  }
  return row;
}

void flatten(const toml::table& table, const std::string& prefix, const SceneText& source,
             std::vector<Setting>& settings) {
  for (const auto& [key, node] : in_written_order(table)) {
    Setting setting{.key = prefix + (prefix == "params." ? std::string(key->str()) : lower_case(key->str())),
                    .is_list = node->is_array(),
                    .place = {source.file, static_cast<int>(key->source().begin.line)},
                    .built_in = source.built_in};
    if (setting.key.size() > longest_key) {
      throw Error::input(setting.place,
                         fmt::format("with its table's name, a key may have {} characters", longest_key));
    }
    if (const auto* inner = node->as_table()) {
      settings.push_back(setting);
      flatten(*inner, setting.key + ".", source, settings);
      continue;
    }
    if (const auto* list = node->as_array()) {
      for (const toml::node& item : *list) setting.values.push_back(read_item(item, setting));
    } else {
      setting.values.push_back(read_scalar(*node, setting));
    }
    // A script's place is the first line of its text, so that errors can count lines from there.
    if (const auto* text = node->as_string();
        text != nullptr && std::ranges::count(script_keys, setting.key) > 0) {
      const auto lines = static_cast<int>(std::ranges::count(text->get(), '\n'));
      setting.place.line = std::max(setting.place.line, static_cast<int>(node->source().end.line) - lines);
    }
    // A preset's `reach = 9` under [params] is short for that parameter's `value`.
    if (prefix == "params.") setting.key += ".value";
    settings.push_back(std::move(setting));
  }
}

}  // namespace

std::vector<Setting> settings_of(const SceneText& source) {
  std::vector<Setting> settings;
  flatten(parse_toml(source), "", source, settings);
  return settings;
}

const Value& Setting::value() const {
  if (is_list || values.empty()) throw Error::input(place, fmt::format("{} must be a single value", key));
  return values.front();
}

const std::string& Setting::text() const {
  if (const auto* text = std::get_if<std::string>(&value())) return *text;
  throw Error::input(place, fmt::format("{} must be text in quotes, not {}", key, to_text(value())));
}

std::vector<std::string> Setting::texts() const {
  std::vector<std::string> texts;
  for (const Value& item : values) {
    if (const auto* text = std::get_if<std::string>(&item)) texts.push_back(*text);
  }
  if (!is_list || texts.size() != values.size()) {
    throw Error::input(place, fmt::format(R"({} must be a list of text, such as ["a", "b"])", key));
  }
  return texts;
}

Value Setting::size() const {
  if (values.size() != 2 && values.size() != 3) return value();
  std::vector<std::string> sides(values.size());
  std::ranges::transform(values, sides.begin(), to_text);
  return join(sides, "x");
}

Path Setting::path() const {
  if (names_words(text())) return text();
  return (Path(place.file).parent_path() / text()).lexically_normal();
}

std::string Setting::read_named_file() const {
  if (built_in) return std::string(embedded(path().string()));
  std::error_code ignored;
  if (!std::filesystem::exists(path(), ignored)) {
    throw Error::input(place, fmt::format("there is no file '{}'", path().string()));
  }
  return read_text(path(), largest_text);
}

}  // namespace myxo
