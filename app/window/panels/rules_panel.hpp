#pragma once

#include "app/window/editor/code_editor.hpp"
#include "app/window/panels/layout.hpp"
#include "app/window/panels/rules_footer.hpp"

namespace myxo {

// The "Edit rules" panel, which has the scene's texts and is docked at the right of the world.
class RulesPanel {
 public:
  RulesPanel(ReloadController& reloads, const Visibility& visible, Messages& messages, WakeTimer& wake_timer)
      : reloads_(reloads), visible_(visible), messages_(messages), editor_(messages, wake_timer) {}

  // The width is zero while the panel is closed.
  float width() const;
  // Call this before the shortcuts get the input, so that they know whether the user is typing.
  void handle(const Input& input);
  void draw();

 private:
  EditedFile& shown_file() const;
  CodeEditor::Shown shown() const;
  void draw_tabs();
  void draw_buttons();
  void draw_handle(ImVec2 corner, float height);
  void jump_to_new_problem();
  void jump_to(const std::optional<Error>& problem);

  ReloadController& reloads_;
  const Visibility& visible_;
  Messages& messages_;
  CodeEditor editor_;
  RulesFooter footer_{reloads_, messages_};
  std::string chosen_;  // The file whose tab is chosen.
  std::string problem_seen_;
  float fraction_ = 0.58F;  // The panel takes this fraction of the room beside the sidebar.
  float footer_height_ = 0;
  bool was_open_ = false;
  bool has_keyboard_ = false;
};

}  // namespace myxo
