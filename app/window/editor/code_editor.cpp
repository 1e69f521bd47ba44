// What the editor does with keys. code_editor_drawing.cpp has the rest.

#include "app/window/editor/code_editor.hpp"

#include <GLFW/glfw3.h>

#include <utility>

#include "app/window/editor/code_keys.hpp"
#include "app/window/editor/mistakes.hpp"

namespace myxo {

TextBuffer& CodeEditor::buffer_of(const EditedFile& edited) {
  TextBuffer& buffer = buffers_.try_emplace(edited.id, edited.text).first->second;
  if (std::exchange(shown_id_, edited.id) != edited.id || buffer.text() != edited.text) list_.close();
  buffer.replace_text(edited.text);
  return buffer;
}

const ScannedCode& CodeEditor::code_of(const EditedFile& edited) {
  const std::string& text = buffers_.at(edited.id).text();
  const Language& language = language_of(edited.saved);
  if (!code_ || code_->text() != text || &code_->language() != &language) code_.emplace(text, language);
  return *code_;
}

void CodeEditor::forget_all_but(const std::vector<EditedFile>& files) {
  std::erase_if(buffers_, [&](const auto& entry) {
    return std::ranges::count(files, entry.first, &EditedFile::id) == 0;
  });
}

std::vector<WordHelp> CodeEditor::help(const Shown& shown) {
  const TextBuffer::Selection selection = buffer_of(shown.file).selection();
  if (list_.is_open() || find_bar_.has_keyboard() || !selection.empty()) return {};
  return help_at_cursor(code_of(shown.file), selection.cursor, shown.parameters);
}

void CodeEditor::toggle_find_bar(const Shown& shown) {
  find_bar_.is_open() ? find_bar_.close() : find_bar_.open(FindBar::Mode::find, buffer_of(shown.file));
}

void CodeEditor::handle(const Shown& shown, const Input& input) {
  if (input.kind != Input::Kind::character && !is_key_press(input)) return;
  TextBuffer& buffer = buffer_of(shown.file);
  const TextBuffer::Selection before = buffer.selection();
  hover_due_ = std::numeric_limits<double>::infinity();
  if (!list_.handle(buffer, input)) {
    if (find_bar_.handle(buffer, input)) {
      list_.close();
      if (buffer.selection() != before) line_to_show_ = buffer.line_of(buffer.selection().cursor);
    } else if (!handle_command(shown, buffer, input)) {
      edit(shown, buffer, input);
    }
  }
  if (buffer.selection() != before || buffer.text() != shown.file.text) shows_cursor_ = true;
  shown.file.text = buffer.text();
}

// Returns whether the key is one of those that need to know the language.
bool CodeEditor::handle_command(const Shown& shown, TextBuffer& buffer, const Input& input) {
  if (!is_key_press(input)) return false;
  const bool shift = (input.modifiers & GLFW_MOD_SHIFT) != 0;
  const int chord = (input.modifiers & GLFW_MOD_CONTROL) != 0 ? key_in_layout(input) : 0;
  const std::size_t cursor = buffer.selection().cursor;
  if (chord == GLFW_KEY_SPACE) {
    buffer.move_to(cursor);
    list_.open(complete(code_of(shown.file), cursor, shown.parameters), true);
    return true;
  }
  if (chord == GLFW_KEY_SLASH || chord == GLFW_KEY_KP_DIVIDE || chord == GLFW_KEY_K) {
    buffer.toggle_comment(language_of(shown.file.saved).line_comment);
  } else if (chord == GLFW_KEY_M || chord == GLFW_KEY_BACKSLASH) {
    if (const auto brackets = code_of(shown.file).brackets_at(cursor)) buffer.move_to(brackets->second);
  } else if (input.code == GLFW_KEY_F8) {
    go_to_mistake(shown, buffer, shift);
  } else if (input.code == GLFW_KEY_TAB && !shift && buffer.selection().empty()) {
    Completion completion = complete(code_of(shown.file), cursor, shown.parameters);
    if (completion.begin == cursor || completion.is_whole || completion.offers.empty()) return false;
    list_.open(std::move(completion), true);
    list_.accept(buffer);
  } else {
    return false;
  }
  list_.close();
  return true;
}

// Typing a name opens the list, erasing keeps it up to date, and any other change or move closes it.
void CodeEditor::edit(const Shown& shown, TextBuffer& buffer, const Input& input) {
  constexpr std::size_t letters_to_open = 2;
  const TextBuffer::Selection before = buffer.selection();
  edit_by_key(buffer, input, lines_in_view_);
  const bool types = input.kind == Input::Kind::character;
  if (!types && buffer.selection() == before && buffer.text() == shown.file.text) return;
  const bool was_open = list_.is_open();
  list_.close();
  if (!types && (!was_open || input.code != GLFW_KEY_BACKSPACE)) return;
  const std::size_t cursor = buffer.selection().cursor;
  const CodeToken* name = code_of(shown.file).name_before(cursor);
  if (name != nullptr && (was_open || cursor - name->begin >= letters_to_open))
    list_.open(complete(code_of(shown.file), cursor, shown.parameters), false);
}

void CodeEditor::go_to_mistake(const Shown& shown, TextBuffer& buffer, bool backwards) {
  std::vector<std::size_t> starts;
  starts.reserve(shown.mistakes.size());
  for (const Error& mistake : shown.mistakes)
    starts.push_back(range_of_mistake(buffer, code_of(shown.file), mistake.place()).begin());
  if (starts.empty()) return;
  if (backwards) std::ranges::reverse(starts);
  const std::size_t cursor = buffer.selection().cursor;
  const auto next = std::ranges::find_if(
      starts, [&](std::size_t start) { return backwards ? start < cursor : start > cursor; });
  buffer.move_to(next != starts.end() ? *next : starts.front());
  line_to_show_ = buffer.line_of(buffer.selection().cursor);
}

}  // namespace myxo
