#include "app/live/scene_watch.hpp"

#include <algorithm>
#include <utility>

#include "sim/scene/scene_file.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

// More than a scene may have, so that a file that has outgrown that can still be shortened in the panel.
constexpr std::uint64_t largest_text = 1'000'000;

std::optional<std::string> text_if_readable(const Path& file) {
  try {
    return read_text(file, largest_text + largest_take);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

SceneWatch::SceneWatch(const Scene& scene) {
  if (scene.pasted) return;
  name_ = scene.name;
  read_scene();
}

const SceneText* SceneWatch::rules() const {
  return !texts_.empty() && texts_.back().is_rules ? &texts_.back() : nullptr;
}

bool SceneWatch::has_files() const {
  return std::ranges::count(texts_, false, &SceneText::built_in) > 0;
}

void SceneWatch::move_to(const std::vector<SceneText>& copy) {
  name_ = copy.front().file;
  texts_ = copy;
  reread_known_files();
  read_scene();
}

bool SceneWatch::look() {
  if (name_.empty() || is_long_and_untouched()) return false;
  const std::vector<SceneText> before = texts_;
  if (reread_known_files() && texts_ == before && !problem_) return false;

  const auto complaint = [&] { return std::string(problem_ ? problem_->what() : ""); };
  const std::string complaint_before = complaint();
  read_scene();
  return texts_ != before || complaint() != complaint_before;
}

// A scene with a long take would cost too much to read at every look, so there the files' times are trusted.
bool SceneWatch::is_long_and_untouched() {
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

void SceneWatch::read_scene() {
  try {
    texts_ = SceneSource(Scene{name_}).texts();
    problem_.reset();
  } catch (const Error& error) {
    problem_ = error;
  }
}

// Returns whether all of them could be read.
bool SceneWatch::reread_known_files() {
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
