#include "sim/scene_file.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/studio/script.hpp"

namespace myxo {
namespace {

constexpr std::uint64_t largest_text = 250'000;
constexpr std::string_view scenes_folder = "assets/scenes/";

struct Origin {
  std::string file;
  bool built_in = false;
};

// A built-in scene is a bare name, and another asset has its folder, as in "models/NAME". The rest are files.
std::string asset_for(const std::string& name) {
  const std::string plain = lower_case(name);
  return fmt::format("{}{}.toml", Path(plain).has_parent_path() ? "assets/" : scenes_folder, plain);
}

Origin locate(const std::string& name, const Setting* named_by) {
  if (is_built_in(name)) return {asset_for(name), true};

  const Path path = named_by != nullptr ? named_by->path() : Path(name);
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return {path.string(), false};
  const Place place = named_by != nullptr ? named_by->place : Place{};
  if (Path(name).has_extension())
    throw Error::input(place, fmt::format("there is no file '{}'", path.string()));
  throw Error::input(place, fmt::format("there is no scene '{}'", name),
                     suggest(name, built_in_scene_names()));
}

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
  Numbers row{Numbers::Shape::vec4};
  for (const toml::node& item : *list) {
    if (item.is_number()) row.parts.push_back(item.value_or<double>(NAN));
  }
  if (list->size() != 4 || !row.is_complete()) {
    throw Error::input(setting.place,
                       fmt::format("a list within {} must be a matrix's row of 4 numbers", setting.key));
  }
  return row;
}

void flatten(const toml::table& table, const std::string& prefix, const Origin& origin,
             std::vector<Setting>& settings) {
  // The library sorts keys by name, and a model's own order is the one to show.
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, node] : table) entries.emplace_back(&key, &node);
  std::ranges::sort(entries,
                    [](auto a, auto b) { return a.first->source().begin < b.first->source().begin; });

  for (const auto& [key, node] : entries) {
    Setting setting{.key = prefix + lower_case(key->str()),
                    .is_list = node->is_array(),
                    .place = {origin.file, static_cast<int>(key->source().begin.line)},
                    .built_in = origin.built_in};
    if (const auto* inner = node->as_table()) {
      settings.push_back(setting);
      flatten(*inner, setting.key + ".", origin, settings);
      continue;
    }
    if (std::ranges::count(settings, setting.key, &Setting::key) > 0) {
      throw Error::input(setting.place, fmt::format("{} is given twice", setting.key));
    }
    if (const auto* list = node->as_array()) {
      for (const toml::node& item : *list) setting.values.push_back(read_item(item, setting));
    } else {
      setting.values.push_back(read_scalar(*node, setting));
    }
    // A script's place is its first line, so that each of the others has its own.
    if (const auto* text = node->as_string();
        text != nullptr && std::ranges::count(score_keys, setting.key) > 0) {
      const auto lines = static_cast<int>(std::ranges::count(text->get(), '\n'));
      setting.place.line = std::max(setting.place.line, static_cast<int>(node->source().end.line) - lines);
    }
    // A preset's `reach = 9` under [params] is short for that parameter's `value`.
    if (prefix == "params.") setting.key += ".value";
    settings.push_back(std::move(setting));
  }
}

void check_length(const Origin& origin, std::uint64_t length, std::uint64_t length_of_take) {
  if (length <= largest_text + length_of_take) return;
  throw Error::input({origin.file},
                     fmt::format("the file is {}, and the limit for its kind is {}, besides a take's events",
                                 format_bytes(length), format_bytes(largest_text)));
}

std::uint64_t length_of_take(const toml::table& table) {
  std::uint64_t length = table["take"]["events"].value_or(std::string_view()).size();
  if (const toml::array* patterns = table["take"]["patterns"].as_array()) {
    for (const toml::node& pattern : *patterns)
      length += pattern.value_or(std::string_view()).size() + std::string_view("'''\n''',\n").size();
  }
  return length;
}

std::vector<Setting> parse(const Origin& origin, const std::string& text) {
  // This spares a long file with no take the time that it would take to read.
  if (text.substr(0, largest_text).find("[take]") == std::string::npos) check_length(origin, text.size(), 0);
  std::vector<Setting> settings;
  try {
    const toml::table table = toml::parse(text);
    check_length(origin, text.size(), length_of_take(table));
    flatten(table, "", origin, settings);
  } catch (const toml::parse_error& error) {
    throw Error::input({origin.file, static_cast<int>(error.source().begin.line)},
                       std::string(error.description()));
  }
  return settings;
}

}  // namespace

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

Path Setting::path() const {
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

SceneFile::SceneFile(const std::string& name) {
  std::vector<std::string> chain;
  read(name, nullptr, chain);
  take("extends");
  // These are for a Run, and no world reads them.
  for (const char* key : score_keys) take(key);
}

void SceneFile::read(const std::string& name, const Setting* named_by, std::vector<std::string>& chain) {
  const Origin origin = locate(name, named_by);
  const std::string identity =
      origin.built_in ? origin.file : std::filesystem::weakly_canonical(origin.file).string();
  if (named_by == nullptr) {
    place_ = {origin.file};
  } else if (std::ranges::count(chain, identity) > 0) {
    throw Error::input(named_by->place, fmt::format("'{}' extends itself, through this file", name));
  }
  chain.push_back(identity);

  const std::string text = origin.built_in ? std::string(embedded(origin.file))
                                           : read_text(origin.file, largest_text + largest_take);
  chain_.push_back({origin.file, origin.built_in, false, text});
  const std::vector<Setting> own = parse(origin, text);
  if (const auto parent = std::ranges::find(own, "extends", &Setting::key); parent != own.end()) {
    read(parent->text(), &*parent, chain);
  }
  settings_.insert(settings_.end(), own.begin(), own.end());
}

std::vector<SceneText> SceneFile::texts() const {
  std::vector<SceneText> texts = chain_;
  if (const Setting* rules = last("rules"))
    texts.push_back({rules->path(), rules->built_in, true, rules->read_named_file()});
  return texts;
}

const Setting* SceneFile::first(std::string_view key) const {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  return found == settings_.end() ? nullptr : &*found;
}

const Setting* SceneFile::last(std::string_view key) const {
  const auto found = std::ranges::find(settings_.rbegin(), settings_.rend(), key, &Setting::key);
  return found == settings_.rend() ? nullptr : &*found;
}

const Setting* SceneFile::take(const std::string& key) {
  asked_for_.push_back(key);
  return last(key);
}

std::string SceneFile::take_text(const std::string& key, const std::string& otherwise) {
  const Setting* setting = take(key);
  return setting != nullptr ? std::string(trim(setting->text())) : otherwise;
}

std::vector<std::pair<std::string, Place>> SceneFile::names_in(const std::string& table) const {
  std::vector<std::pair<std::string, Place>> names;
  for (const Setting& setting : settings_) {
    if (!setting.key.starts_with(table + ".")) continue;
    const std::string name(split(std::string_view(setting.key).substr(table.size() + 1), '.').front());
    if (std::ranges::none_of(names, [&](const auto& known) { return known.first == name; })) {
      names.emplace_back(name, setting.place);
    }
  }
  return names;
}

std::vector<const Setting*> SceneFile::left_over() const {
  std::vector<const Setting*> left;
  for (const Setting& setting : settings_) {
    if (!setting.is_heading() && last(setting.key) == &setting &&
        std::ranges::count(asked_for_, setting.key) == 0) {
      left.push_back(&setting);
    }
  }
  return left;
}

void SceneFile::apply_to(Parameters& parameters,
                         const std::function<std::string(const std::string&)>& key_of) const {
  std::vector<std::string> keys;
  for (const Parameter& parameter : parameters.all()) keys.push_back(key_of(parameter.name));
  for (const Setting* setting : left_over()) {
    const auto key = std::ranges::find(keys, setting->key);
    if (key == keys.end()) {
      if (const std::string own(split(setting->key, '.').back());
          std::ranges::count(asked_for_, own) > 0 || own == "seed") {
        throw Error::input(setting->place, fmt::format("there is no setting '{}'", setting->key),
                           fmt::format("Put {} at the top of the file, above the first [heading].", own));
      }
      keys.insert(keys.end(), asked_for_.begin(), asked_for_.end());
      const auto nearest = nearest_name(setting->key, keys);
      throw Error::input(setting->place, fmt::format("there is no setting '{}'", setting->key),
                         nearest ? suggest(setting->key, keys) : "docs/scenes.md lists them all.");
    }
    const Parameter& parameter = parameters.all()[key - keys.begin()];
    const bool is_size = std::holds_alternative<Size>(parameter.value) && setting->values.size() == 2;
    const Value value =
        is_size ? to_text(setting->values[0]) + "x" + to_text(setting->values[1]) : setting->value();
    parameters.set(parameter.name, value, setting->place);
  }
}

bool is_built_in(const std::string& name) {
  return find_embedded(asset_for(name)).has_value();
}

std::vector<std::string> built_in_scene_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(scenes_folder) && file.path.ends_with(".toml"))
      names.push_back(Path(file.path).stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace myxo
