#include "app/live/scene_watcher.hpp"

#include <algorithm>
#include <utility>

#include "sim/scene/scene_file.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

// This is more than a scene may have, so that a file that is too long can still be shortened in the editor.
constexpr std::uint64_t largest_text = 1'000'000;

std::optional<std::string> text_if_readable(const Path& file) {
  try {
    return read_text(file, largest_text + largest_take);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

SceneWatcher::SceneWatcher(const Scene& scene) {
  if (scene.pasted) return;
  name_ = scene.name;
  read_scene();
}

const SceneText* SceneWatcher::rules() const {
  return main_rules(texts_);
}

bool SceneWatcher::has_files() const {
  return std::ranges::count(texts_, false, &SceneText::built_in) > 0;
}

void SceneWatcher::move_to(const std::vector<SceneText>& copy) {
  name_ = copy.front().file;
  texts_ = copy;
  reread_known_files();
  read_scene();
}

bool SceneWatcher::poll() {
  if (name_.empty() || is_long_and_untouched()) return false;
  const std::vector<SceneText> before = texts_;
  if (reread_known_files() && texts_ == before && !problem_) return false;

  const auto error_text = [&] { return std::string(problem_ ? problem_->what() : ""); };
  const std::string error_before = error_text();
  read_scene();
  return texts_ != before || error_text() != error_before;
}

// A scene with a long take would cost too much to read at every poll, so its modification times are compared
// instead.
bool SceneWatcher::is_long_and_untouched() {
  if (std::ranges::all_of(texts_,
                          [](const SceneText& source) { return source.text.size() < largest_text / 4; }))
    return false;
  std::vector<std::filesystem::file_time_type> times;
  times.reserve(texts_.size());
  std::error_code ignored;
  for (const SceneText& source : texts_)
    times.push_back(std::filesystem::last_write_time(source.file, ignored));
  return std::exchange(times_, times) == times;
}

void SceneWatcher::read_scene() {
  try {
    texts_ = SceneSource(Scene{name_}).texts();
    problem_.reset();
  } catch (const Error& error) {
    problem_ = error;
  }
}

// Returns whether every file could be read.
bool SceneWatcher::reread_known_files() {
  bool all_read = true;
  for (SceneText& source : texts_) {
    if (source.built_in) continue;
    std::optional<std::string> text = text_if_readable(source.file);
    all_read = all_read && text.has_value();
    if (text) source.text = std::move(*text);
  }
  return all_read;
}

}  // namespace myxo
