#pragma once

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// What the window remembers from one day to the next. A file that cannot be read or written costs only that.
struct Preferences {
  static constexpr std::size_t most_recent = 10;

  static Preferences read();
  // Reads them afresh first, since another window may have changed them.
  static Preferences change(const std::function<void(Preferences&)>& edit);

  void note_recent(const Path& file);

  std::optional<Size> size;
  std::optional<float> ui_scale;
  std::vector<std::string> recent;  // The latest first.
};

}  // namespace myxo
