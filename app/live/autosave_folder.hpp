#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "base/files.hpp"

namespace myxo {

// A folder that holds an autosaved run or text. The window that uses it holds a lock, which the system
// releases even after a crash.
class AutosaveFolder {
 public:
  explicit AutosaveFolder(Path path);
  AutosaveFolder(const AutosaveFolder&) = delete;
  AutosaveFolder& operator=(const AutosaveFolder&) = delete;
  // The files stay, because the destructor also runs when an error ends the window.
  ~AutosaveFolder();

  const Path& path() const { return path_; }
  // False if another window holds the lock. `remove` then does nothing.
  bool is_locked() const { return is_locked_; }
  void remove() const;

 private:
  Path path_;
  int lock_;
  bool is_locked_;
};

// The seconds since a file in an AutosaveFolder was written. Returns nothing if there is no such file, or if
// a window is using the folder.
std::optional<double> age_if_unused(const Path& file);

// Calls `read` on each folder in `parent`, and returns what it finds, sorted by `age` with the newest first.
template <class Item>
std::vector<Item> read_folders(const Path& parent, std::optional<Item> (*read)(const Path& folder)) {
  std::vector<Item> items;
  std::error_code ignored;
  for (const Path& folder : std::filesystem::directory_iterator(parent, ignored)) {
    if (std::optional<Item> item = read(folder)) items.push_back(std::move(*item));
  }
  std::ranges::sort(items, {}, &Item::age);
  return items;
}

}  // namespace myxo
