#include "app/window/session/scene_warnings.hpp"

#include <utility>

#include "base/text.hpp"

namespace myxo {

void SceneWarnings::show(const std::string& warning) {
  messages_.warn(message_texts_.emplace_back(warning));
}

void SceneWarnings::show_new(std::vector<std::string> warnings) {
  std::erase_if(warnings, [&](const std::string& warning) { return !seen_.insert(warning).second; });
  if (!warnings.empty()) show(join(warnings, "\n"));
}

void SceneWarnings::clear() {
  for (const std::string& text : std::exchange(message_texts_, {})) messages_.dismiss(text);
  seen_.clear();
}

}  // namespace myxo
