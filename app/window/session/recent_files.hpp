#pragma once

#include "app/live/preferences.hpp"

namespace myxo {

// The files that were last opened or saved, which all windows share through the Preferences.
class RecentFiles {
 public:
  void read() { files_ = Preferences::read().recent; }
  void add(const Path& file) {
    files_ = Preferences::change([&](Preferences& preferences) { preferences.note_recent(file); }).recent;
  }
  // The newest is first.
  const std::vector<std::string>& all() const { return files_; }

 private:
  std::vector<std::string> files_;
};

}  // namespace myxo
