#include "app/window/editor/code_keys.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

void check_paste_size(std::string_view text) {
  if (text.size() <= longest_paste) return;
  throw Error::failure(fmt::format("that text takes {}, and the editor copies and pastes at most {}",
                                   format_bytes(text.size()), format_bytes(longest_paste)));
}

void copy_selection(const TextBuffer& buffer) {
  check_paste_size(buffer.selected());
  if (!buffer.selection().empty()) ImGui::SetClipboardText(std::string(buffer.selected()).c_str());
}

void cut_selection(TextBuffer& buffer) {
  copy_selection(buffer);
  buffer.insert({});
}

void paste_clipboard(TextBuffer& buffer) {
  const char* clipboard = ImGui::GetClipboardText();
  const std::string text = decode_text(clipboard != nullptr ? clipboard : "", {});
  check_paste_size(text);
  // A clipboard that holds no text must not erase the selection.
  if (!text.empty()) buffer.insert(text);
}

void edit_by_letter(TextBuffer& buffer, int letter, bool shift) {
  // Any Ctrl key ends an undo step, so that undo can return to exactly the text that Ctrl S saved.
  buffer.end_undo_step();
  if (letter == GLFW_KEY_A) buffer.select_all();
  if (letter == GLFW_KEY_C) copy_selection(buffer);
  if (letter == GLFW_KEY_X) cut_selection(buffer);
  if (letter == GLFW_KEY_V) paste_clipboard(buffer);
  if (letter == GLFW_KEY_Z && !shift) buffer.undo();
  if (letter == GLFW_KEY_Y || (letter == GLFW_KEY_Z && shift)) buffer.redo();
}

}  // namespace

void edit_by_key(TextBuffer& buffer, const Input& input, int lines_in_page) {
  using Unit = TextBuffer::Unit;
  using enum TextBuffer::Direction;
  if (input.kind == Input::Kind::character) buffer.type(static_cast<char32_t>(input.code));
  if (!is_key_press(input)) return;
  const bool shift = (input.modifiers & GLFW_MOD_SHIFT) != 0;
  const bool control = (input.modifiers & GLFW_MOD_CONTROL) != 0;
  const Unit near = control ? Unit::word : Unit::character;
  const Unit far = control ? Unit::text : Unit::line;
  switch (input.code) {
    case GLFW_KEY_LEFT:
      return buffer.move(near, back, shift);
    case GLFW_KEY_RIGHT:
      return buffer.move(near, forward, shift);
    case GLFW_KEY_HOME:
      return buffer.move(far, back, shift);
    case GLFW_KEY_END:
      return buffer.move(far, forward, shift);
    case GLFW_KEY_UP:
      return buffer.move_lines(-1, shift);
    case GLFW_KEY_DOWN:
      return buffer.move_lines(1, shift);
    case GLFW_KEY_PAGE_UP:
      return buffer.move_lines(-lines_in_page, shift);
    case GLFW_KEY_PAGE_DOWN:
      return buffer.move_lines(lines_in_page, shift);
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER:
      return buffer.break_line();
    case GLFW_KEY_TAB:
      return shift ? buffer.outdent() : buffer.indent();
    case GLFW_KEY_BACKSPACE:
      return buffer.erase(near, back);
    case GLFW_KEY_DELETE:
      return shift && !buffer.selection().empty() ? cut_selection(buffer) : buffer.erase(near, forward);
    case GLFW_KEY_INSERT:
      if (control) copy_selection(buffer);
      if (shift && !control) paste_clipboard(buffer);
      return;
    default:
      if (control) edit_by_letter(buffer, key_in_layout(input), shift);
  }
}

}  // namespace myxo
