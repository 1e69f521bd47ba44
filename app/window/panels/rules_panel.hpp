#pragma once

#include "app/window/code_editor.hpp"
#include "app/window/workbench.hpp"

namespace myxo {

// "Edit rules": the scene's texts, docked at the right of the world.
class RulesPanel {
 public:
  // Zero while it is closed.
  float width(const Workbench& bench) const;
  // Call it before the shortcuts get the input, so that they know whether the user is typing.
  void handle(Workbench& bench, const Input& input);
  void draw(Workbench& bench);

 private:
  Draft& shown_draft(Editing& editing) const;
  void draw_tabs(Editing& editing);
  static void draw_buttons(Editing& editing);
  void draw_footer(Workbench& bench, Draft& draft);
  void draw_text_offer(Workbench& bench);
  void draw_handle(ImVec2 corner, float height);
  void turn_to_problem(Editing& editing);

  CodeEditor editor_;
  std::string chosen_;  // The file whose tab is chosen.
  std::string problem_seen_;
  float share_ = 0.58F;  // Of the room beside the sidebar.
  float footer_height_ = 0;
  bool was_open_ = false;
  bool has_keyboard_ = false;
};

// Asks whether to run the rules of a file that has just arrived, and shows them.
void draw_trust_question(Workbench& bench);

}  // namespace myxo
