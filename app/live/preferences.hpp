#pragma once

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// What the window remembers between launches. Failures to read or write the file are ignored.
struct Preferences {
  static constexpr std::size_t most_recent = 10;

  static Preferences read();
  // Reads the file again before editing it, since another window may have changed it.
  static Preferences change(const std::function<void(Preferences&)>& edit);

  void note_recent(const Path& file);

  std::optional<Size> size;
  std::optional<float> ui_scale;
  std::vector<std::string> recent;  // The latest first.
};

}  // namespace myxo
