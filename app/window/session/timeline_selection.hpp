#pragma once

#include <string>
#include <variant>

namespace myxo {

struct SelectedKey {
  std::string name;
  double seconds = 0;
};

struct SelectedTitle {
  std::size_t index = 0;
};

struct SelectedFollower {
  std::string name;
};

struct SelectedMusic {};

// The one thing on the timeline whose settings are shown, and that Delete removes.
using TimelineSelection =
    std::variant<std::monostate, SelectedKey, SelectedTitle, SelectedFollower, SelectedMusic>;

}  // namespace myxo
