#include "sim/scene/scene_file.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/scene/toml_entries.hpp"
#include "sim/scene/toml_reading.hpp"

namespace myxo {
namespace {

constexpr std::size_t longest_chain = 20;
constexpr std::string_view scenes_folder = "assets/scenes/";

// A built-in scene has a bare name. The name of any other asset includes its folder, as in "models/NAME".
std::string asset_for(const std::string& name, bool prefers_cl = false) {
  const std::string plain = lower_case(name);
  const std::string stem = (Path(plain).has_parent_path() ? "" : "scenes/") + plain;
  if (std::string twin = "assets/cl/" + stem + ".toml"; prefers_cl && find_embedded(twin)) return twin;
  for (const WorldKind& kind : world_kinds()) {
    if (kind.model && find_embedded("assets/" + stem + kind.model->extension))
      return "assets/" + stem + kind.model->extension;
  }
  return "assets/" + stem + ".toml";
}

SceneText built_in_text(const std::string& asset) {
  return {asset, true, is_model_file(asset), std::string(embedded(asset))};
}

// This scene has no file of its own, so like a built-in one it is copied when it is edited.
SceneText scene_for_file(const Path& file, const SceneFormat& format) {
  return {file, true, false,
          fmt::format("title = {}\n{}", toml_string(file.filename()),
                      format.scene_for(std::filesystem::absolute(file).lexically_normal()))};
}

// TOML itself refuses a key that is given twice, unless its letter case differs.
void refuse_repeats(const std::vector<Setting>& settings) {
  std::set<std::pair<std::string_view, std::string_view>> given;
  for (const Setting& setting : settings) {
    if (!setting.is_heading() && !given.emplace(setting.key, setting.place.file).second)
      throw Error::input(setting.place, fmt::format("{} is given twice", setting.key));
  }
}

// Letter case matters only among keys that differ in nothing else. Returns `keys.end()` if none matches.
auto find_key(const std::vector<std::string>& keys, const std::string& wanted) {
  const auto is_alike = [&](const std::string& key) { return lower_case(key) == lower_case(wanted); };
  const auto same = std::ranges::find(keys, wanted);
  const bool may_differ = same == keys.end() && std::ranges::count_if(keys, is_alike) == 1;
  return may_differ ? std::ranges::find_if(keys, is_alike) : same;
}

}  // namespace

SceneFile::SceneFile(const std::string& name, SceneReading reading) : reading_(std::move(reading)) {
  std::vector<std::string> chain;
  read(name, nullptr, chain);
  kind_ = &kind_of_scene([&](const std::string& table) { return first(table) != nullptr; });
  // A program may have both an n and an N.
  if (!kind_->program) {
    for (Setting& setting : settings_) setting.key = lower_case(setting.key);
  }
  refuse_repeats(settings_);
  take("extends");
  take("main");
  for (const char* key : note_keys) take_text(key);
  if (const auto& format = kind_->catalogue) {
    take(format->key);
    take(format->entry_key);
  }
  // A Run reads these keys, so they must not count as left over for the world.
  for (const char* key : script_keys) take(key);
}

const SceneText* SceneFile::unsaved(const Path& file) const {
  const auto found = std::ranges::find(reading_.unsaved, file.string(), &SceneText::file);
  return found != reading_.unsaved.end() ? &*found : nullptr;
}

SceneText SceneFile::find_text(const std::string& name, const Setting* named_by) const {
  const Path path = is_built_in(name)     ? Path(asset_for(name, reading_.prefers_cl))
                    : named_by != nullptr ? named_by->path()
                                          : Path(name);
  if (const SceneText* text = unsaved(path)) return *text;
  if (is_built_in(name)) return built_in_text(path);
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) {
    if (const SceneFormat* format = scene_format_of(path)) return scene_for_file(path, *format);
    return {path, false, is_model_file(path),
            read_text(path, largest_text + (is_model_file(path) ? 0 : largest_take))};
  }
  const Place place = named_by != nullptr ? named_by->place : Place{};
  if (Path(name).has_extension())
    throw Error::input(place, fmt::format("there is no file '{}'", path.string()));
  std::string advice = suggest(name, built_in_scene_names());
  for (const char* extension : {".model", ".toml"}) {
    if (std::filesystem::exists(path.string() + extension, ignored))
      advice = fmt::format("Did you mean '{}{}'?", name, extension);
  }
  throw Error::input(place, fmt::format("there is no scene '{}'", name), advice);
}

// A model file uses a built-in one by its name, and any other by its path.
SceneText SceneFile::used_model(const std::string& name, const SceneText& named_in,
                                const Place& place) const {
  const Setting named{.key = "use", .values = {name}, .place = place, .built_in = named_in.built_in};
  for (const std::string& candidate : {name, "models/" + name}) {
    const std::string asset = asset_for(candidate);
    if (is_model_file(asset)) return unsaved(asset) != nullptr ? *unsaved(asset) : built_in_text(asset);
  }
  if (!is_model_file(name))
    throw Error::input(place, fmt::format("there is no built-in model '{}'", name),
                       "A file's name must end in .model.");
  return find_text(name, &named);
}

void SceneFile::read(const std::string& name, const Setting* named_by, std::vector<std::string>& chain) {
  SceneText origin = find_text(name, named_by);
  const std::string identity =
      origin.built_in ? origin.file : std::filesystem::weakly_canonical(origin.file).string();
  if (named_by == nullptr) {
    place_ = {origin.file};
  } else if (std::ranges::count(chain, identity) > 0) {
    throw Error::input(named_by->place, fmt::format("'{}' extends itself, through this file", name));
  } else if (chain.size() == longest_chain) {
    throw Error::input(named_by->place, fmt::format("more than {} scenes extend one another", longest_chain));
  }
  chain.push_back(identity);

  if (const ModelFormat* format = model_format_of(origin.file)) {
    ModelContents contents = format->read(origin, std::bind_front(&SceneFile::used_model, this));
    std::ranges::move(contents.texts, std::back_inserter(chain_));
    settings_ = std::move(contents.settings);
    return;
  }
  chain_.push_back(std::move(origin));
  const std::vector<Setting> own = settings_of(chain_.back());
  if (const auto parent = std::ranges::find(own, "extends", &Setting::key); parent != own.end()) {
    read(parent->text(), &*parent, chain);
  }
  settings_.insert(settings_.end(), own.begin(), own.end());
}

std::vector<SceneText> SceneFile::texts() const {
  std::vector<SceneText> texts = chain_;
  if (const Setting* rules = last("rules")) {
    const SceneText* edited = unsaved(rules->path());
    texts.push_back(
        {rules->path(), rules->built_in, true, edited != nullptr ? edited->text : rules->read_named_file()});
  }
  return texts;
}

std::vector<SceneText> SceneFile::take_rules() {
  const Setting* rules = take("rules");
  if (rules != nullptr && is_model_file(rules->text()))
    throw Error::input(rules->place, "a .model file is a whole scene, and not only rules",
                       fmt::format("Write extends = \"{}\".", rules->text()));
  std::vector<SceneText> all = texts();
  if (rules != nullptr) return {std::move(all.back())};
  std::erase_if(all, [](const SceneText& text) { return !text.is_rules; });
  return all;
}

const Setting* SceneFile::first(std::string_view key) const {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  return found == settings_.end() ? nullptr : &*found;
}

const Setting* SceneFile::last(std::string_view key) const {
  const auto found = std::ranges::find(settings_.rbegin(), settings_.rend(), key, &Setting::key);
  return found == settings_.rend() ? nullptr : &*found;
}

bool SceneFile::is_set_since(std::string_view key, const Setting& setting) const {
  const Setting* other = last(key);
  return other != nullptr && (other > &setting || other->place.file == setting.place.file);
}

const Setting* SceneFile::take(const std::string& key) {
  asked_for_.push_back(key);
  return last(key);
}

std::string SceneFile::take_text(const std::string& key, const std::string& otherwise) {
  const Setting* setting = take(key);
  return setting != nullptr ? std::string(trim(setting->text())) : otherwise;
}

std::string SceneFile::note(std::string_view key) const {
  const Setting* setting = last(key);
  if (setting == nullptr) return {};
  // A model's text has had its lines joined, so a line break in it ends a paragraph.
  return is_model_file(setting->place.file) ? replace_all(setting->text(), "\n", "\n\n") : setting->text();
}

std::vector<std::pair<std::string, Place>> SceneFile::names_in(const std::string& table) const {
  std::vector<std::pair<std::string, Place>> names;
  std::set<std::string> known;
  for (const Setting& setting : settings_) {
    if (!setting.key.starts_with(table + ".")) continue;
    const std::string name(split(std::string_view(setting.key).substr(table.size() + 1), '.').front());
    if (known.insert(name).second) names.emplace_back(name, setting.place);
  }
  return names;
}

std::vector<const Setting*> SceneFile::left_over() const {
  std::map<std::string_view, const Setting*> in_force;
  for (const Setting& setting : settings_) in_force[setting.key] = &setting;
  for (const std::string& key : asked_for_) in_force.erase(key);
  std::vector<const Setting*> left;
  for (const Setting& setting : settings_) {
    if (!setting.is_heading() && in_force[setting.key] == &setting) left.push_back(&setting);
  }
  return left;
}

void SceneFile::apply_to(Parameters& parameters,
                         const std::function<std::string(const std::string&)>& key_of) const {
  std::vector<std::string> keys;
  for (const Parameter& parameter : parameters.all()) keys.push_back(key_of(parameter.name));
  for (const Setting* setting : left_over()) {
    const auto key = find_key(keys, setting->key);
    if (key == keys.end()) {
      if (const std::string own(split(setting->key, '.').back());
          std::ranges::count(asked_for_, own) > 0 || own == "seed") {
        throw Error::input(setting->place, fmt::format("there is no setting '{}'", setting->key),
                           fmt::format("Put {} at the top of the file, above the first [heading].", own));
      }
      if (std::ranges::count(keys, "params." + setting->key + ".value") > 0)
        throw Error::input(setting->place, fmt::format("there is no setting '{}'", setting->key),
                           "Put it under [params].");
      keys.insert(keys.end(), asked_for_.begin(), asked_for_.end());
      const auto nearest = nearest_name(setting->key, keys);
      throw Error::input(setting->place, fmt::format("there is no setting '{}'", setting->key),
                         nearest ? suggest(setting->key, keys) : "docs/reference/scenes.md lists them all.");
    }
    const Parameter& parameter = parameters.all()[key - keys.begin()];
    parameters.set(parameter.name,
                   std::holds_alternative<Size>(parameter.value) ? setting->size() : setting->value(),
                   setting->place);
  }
  if (const Setting* marks = main_marks()) parameters.mark_main(marks->texts(), marks->place);
}

const Setting* SceneFile::main_marks() const {
  const Setting* marks = last("main");
  if (marks == nullptr) return nullptr;
  const bool is_cancelled = std::any_of(marks, std::to_address(settings_.end()), [&](const Setting& later) {
    return kind_->cancels_inherited_main(later.key) && later.place.file != marks->place.file;
  });
  return is_cancelled ? nullptr : marks;
}

const SceneText* main_rules(const std::vector<SceneText>& texts) {
  const auto first = std::ranges::find(texts, true, &SceneText::is_rules);
  return first == texts.end() ? nullptr : is_model_file(texts.back().file) ? &*first : &texts.back();
}

std::string built_in_name(const Path& file) {
  const Path folder = file.parent_path().filename();
  return folder == "scenes" ? file.stem() : folder / file.stem();
}

bool is_built_in(const std::string& name) {
  return find_embedded(asset_for(name)).has_value();
}

std::vector<std::string> built_in_scene_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(scenes_folder) && (file.path.ends_with(".toml") || is_model_file(file.path)))
      names.push_back(Path(file.path).stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace myxo
