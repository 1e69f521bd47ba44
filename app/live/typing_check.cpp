#include "app/live/typing_check.hpp"

#include <algorithm>
#include <utility>

#include "studio/reopening.hpp"

namespace myxo {
namespace {

constexpr std::chrono::milliseconds pause_in_typing{300};

std::optional<Error> problem_in(const std::vector<SceneText>& texts) {
  try {
    check_scene({texts.front().file}, {.unsaved = texts});
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    return Error::failure(error.what());
  }
}

}  // namespace

// Returns whether the problem was dropped.
bool TypingCheck::follow(const std::vector<EditedFile>& files) {
  const bool is_modified = std::ranges::any_of(files, &EditedFile::is_modified);
  const auto is_same = [](const EditedFile& edited, const SceneText& text) {
    return edited.saved.file == text.file && edited.text == text.text;
  };
  if (is_modified ? std::ranges::equal(files, texts_, is_same) : texts_.empty()) return false;
  const auto has_same_lines = [](const EditedFile& edited, const SceneText& text) {
    return edited.saved.file == text.file &&
           std::ranges::count(edited.text, '\n') == std::ranges::count(text.text, '\n');
  };
  const bool keeps_places = is_modified && std::ranges::equal(files, texts_, has_same_lines);
  texts_.clear();
  for (const EditedFile& edited : files) {
    if (is_modified) texts_.emplace_back(edited.saved).text = edited.text;
  }
  changed_at_ = std::chrono::steady_clock::now();
  is_due_ = is_modified;
  return !keeps_places && std::exchange(problem_, std::nullopt).has_value();
}

bool TypingCheck::update(const std::vector<EditedFile>& files) {
  const bool is_dropped = follow(files);
  if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    std::optional<Error> found = running_.get();
    // The result counts only if the texts are still those that were checked.
    if (!is_due_ && !texts_.empty()) {
      problem_ = std::move(found);
      return true;
    }
  }
  if (is_due_ && !running_.valid() && std::chrono::steady_clock::now() - changed_at_ >= pause_in_typing) {
    running_ = std::async(std::launch::async, problem_in, texts_);
    is_due_ = false;
  }
  return is_dropped;
}

}  // namespace myxo
