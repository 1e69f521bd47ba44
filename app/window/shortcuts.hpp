#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace myxo {

struct Input;
struct ApplicationParts;

struct Shortcut {
  std::string_view group;
  std::string_view action;
  // The binding itself, such as "Ctrl Shift S" or "S or F12". A gesture of the mouse has nothing to run.
  std::string_view keys;
  void (*run)(ApplicationParts& app, int key) = nullptr;
  enum class When : std::uint8_t { pressed, held, even_typing } when = When::pressed;
};

// The one table that keys are looked up in, and that the sheet of shortcuts shows.
std::span<const Shortcut> all_shortcuts();

// Does whatever a key stands for, if anything.
void run_shortcut(ApplicationParts& app, const Input& key);

}  // namespace myxo
