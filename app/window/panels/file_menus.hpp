#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// Two buttons, each with a menu: one opens files and kept runs, and the other saves.
class FileMenus {
 public:
  void draw(Workbench& bench, float button_width);

 private:
  // These are as they were when the menu was opened.
  std::vector<KeptRun> kept_;
  std::vector<SpareCopy> spares_;
};

// Whether to replace a file.
void draw_replace_question(Workbench& bench);
// A card in a corner that offers to go on with a kept run.
void draw_offer(Workbench& bench);

}  // namespace myxo
