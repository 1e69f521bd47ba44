#include "app/window/session/scene_warnings.hpp"

#include <utility>

#include "base/text.hpp"
#include "studio/warning_relay.hpp"

namespace myxo {

void SceneWarnings::show(const std::string& warning) {
  messages_.warn(message_texts_.emplace_back(warning));
}

void SceneWarnings::show_new(std::vector<std::string> warnings) {
  std::erase_if(warnings, [&](const std::string& warning) { return !seen_.insert(warning).second; });
  if (!warnings.empty()) show(join(warnings, "\n"));
}

void SceneWarnings::show_printed(const std::vector<std::string>& lines) {
  constexpr std::ptrdiff_t most_lines = 8;
  if (lines.empty()) return;
  myxo::show_printed(lines);
  messages_.dismiss(join(printed_, "\n"));
  printed_.insert(printed_.end(), lines.begin(), lines.end());
  printed_.erase(printed_.begin(), printed_.end() - std::min(most_lines, std::ssize(printed_)));
  messages_.tell(join(printed_, "\n"));
}

void SceneWarnings::clear() {
  messages_.dismiss(join(std::exchange(printed_, {}), "\n"));
  for (const std::string& text : std::exchange(message_texts_, {})) messages_.dismiss(text);
  seen_.clear();
}

}  // namespace myxo
