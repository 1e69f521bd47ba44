#include "app/live/autosave_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>

namespace myxo {

AutosaveFolder::AutosaveFolder(Path path)
    : path_(std::move(path)),
      lock_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)),
      is_locked_(flock(lock_, LOCK_EX | LOCK_NB) == 0) {}

AutosaveFolder::~AutosaveFolder() {
  close(lock_);
}

void AutosaveFolder::remove() const {
  std::error_code ignored;
  if (is_locked_) std::filesystem::remove_all(path_, ignored);
}

std::optional<double> age_if_unused(const Path& file) {
  std::error_code problem;
  const auto written = std::filesystem::last_write_time(file, problem);
  // A folder with no file in it yet is not locked here, since its own window may be just about to lock it.
  if (problem || !AutosaveFolder(file.parent_path()).is_locked()) return std::nullopt;
  return std::chrono::duration<double>(std::filesystem::file_time_type::clock::now() - written).count();
}

}  // namespace myxo
