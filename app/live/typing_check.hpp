#pragma once

#include <chrono>
#include <future>

#include "app/live/edited_files.hpp"

namespace myxo {

// Finds the mistakes in the editor's unsaved text. It waits for a pause in the typing, so that half a word is
// not called a mistake. It checks in a thread, since a P-Lingua file may take seconds to expand.
class TypingCheck {
 public:
  // Call this whenever the texts may have changed, and often while `is_busy`. Returns whether `problem` has
  // been replaced.
  bool update(const std::vector<EditedFile>& files);
  bool is_busy() const { return is_due_ || running_.valid(); }
  // The mistakes in the last unsaved text that was checked. They are dropped when lines come or go, which
  // would leave their places wrong.
  const std::optional<Error>& problem() const { return problem_; }

 private:
  bool follow(const std::vector<EditedFile>& files);

  std::vector<SceneText> texts_;  // It is empty while nothing is unsaved.
  std::chrono::steady_clock::time_point changed_at_;
  bool is_due_ = false;  // Whether a check of `texts_` has still to begin.
  std::future<std::optional<Error>> running_;
  std::optional<Error> problem_;
};

}  // namespace myxo
