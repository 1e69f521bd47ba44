#pragma once

#include <imgui.h>

#include "app/window/editor/completion.hpp"
#include "app/window/editor/text_buffer.hpp"
#include "app/window/toolkit/input.hpp"

namespace myxo {

// The list of names that drops down from the cursor while a name is typed.
class CompletionList {
 public:
  bool is_open() const { return !completion_.offers.empty(); }
  // With `is_asked_for`, the user opened the list, and so Enter takes its choice whatever is typed.
  void open(Completion completion, bool is_asked_for);
  void close() { completion_ = {}; }

  // Returns whether the list has used the key.
  bool handle(TextBuffer& buffer, const Input& input);
  // Puts the chosen name in place of what is typed, and closes the list.
  void accept(TextBuffer& buffer);
  // Returns whether the point is on the list. If it is on a name, that is accepted.
  bool click(TextBuffer& buffer, ImVec2 point);
  bool covers(ImVec2 point) const;

  std::size_t begin() const { return completion_.begin; }
  // Draws it inside the current window. `name` is the top left corner of the name that is being typed.
  void draw(ImVec2 name);

 private:
  Completion completion_;
  int chosen_ = 0;
  int first_shown_ = 0;
  bool takes_enter_ = false;
  // Where it was last drawn.
  ImVec2 low_;
  ImVec2 high_;
  float row_height_ = 1;
};

}  // namespace myxo
