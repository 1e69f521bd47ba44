#pragma once

#include "app/window/session/reload_controller.hpp"
#include "sim/language.hpp"

namespace myxo {

constexpr float rules_margin = 12;

// Shows the first few ways to use the word at the cursor.
void draw_word_help(const std::vector<WordHelp>& words);

// The lines under the editor, which say whether its text is running and why not.
class RulesFooter {
 public:
  RulesFooter(ReloadController& reloads, Messages& messages) : reloads_(reloads), messages_(messages) {}

  // Offers to restore an old backup of unsaved text, if there is one. Returns the file that was restored.
  std::optional<std::string> draw_backup_offer();
  // Takes the file that is shown. Returns whether an error was clicked, to go to its line.
  bool draw_state(const EditedFile& edited);

 private:
  ReloadController& reloads_;
  Messages& messages_;
};

}  // namespace myxo
