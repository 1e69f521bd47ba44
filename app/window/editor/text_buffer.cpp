#include "app/window/editor/text_buffer.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"

namespace myxo {
namespace {

constexpr std::string_view one_indent = "  ";

enum class CharacterClass : std::uint8_t { space, word, punctuation };

CharacterClass class_of(char byte) {
  if (byte == ' ' || byte == '\t' || byte == '\n') return CharacterClass::space;
  // Every byte beyond ASCII counts as a letter, so a word never ends inside a character.
  return is_name_character(byte) || (byte & 0x80) != 0 ? CharacterClass::word : CharacterClass::punctuation;
}

bool begins_word(char previous, char next) {
  return class_of(previous) != CharacterClass::word && class_of(next) == CharacterClass::word;
}

bool is_inside_character(std::string_view text, std::size_t position) {
  return position > 0 && position < text.size() && (text[position] & 0xC0) == 0x80;
}

std::string as_utf8(char32_t character) {
  constexpr std::array<char32_t, 4> first_byte_marks{0, 0xC0, 0xE0, 0xF0};
  const int more = int{character >= 0x80} + int{character >= 0x800} + int{character >= 0x10000};
  std::string bytes(1, static_cast<char>(first_byte_marks.at(more) | (character >> (6 * more))));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6)
    bytes += static_cast<char>(0x80 | ((character >> shift) & 0x3F));
  return bytes;
}

std::size_t length_of_first_indent(std::string_view line) {
  if (line.starts_with('\t')) return 1;
  return std::min({line.find_first_not_of(' '), line.size(), one_indent.size()});
}

}  // namespace

std::string_view TextBuffer::selected() const {
  return std::string_view(text_).substr(selection_.begin(), selection_.end() - selection_.begin());
}

std::size_t TextBuffer::position_after(std::size_t position, Unit unit, Direction direction) const {
  const bool forward = direction == Direction::forward;
  const std::size_t edge = forward ? text_.size() : 0;
  if (position == edge || unit == Unit::text) return edge;
  const auto next_byte = [&] { return text_[forward ? position : position - 1]; };
  const auto step = [&] { position = forward ? position + 1 : position - 1; };
  if (unit == Unit::line) {
    while (position != edge && next_byte() != '\n') step();
  } else if (unit == Unit::word) {
    while (position != edge && class_of(next_byte()) == CharacterClass::space) step();
    if (position == edge) return edge;
    const CharacterClass passed = class_of(next_byte());
    while (position != edge && class_of(next_byte()) == passed) step();
  } else {
    step();
    while (is_inside_character(text_, position)) step();
  }
  return position;
}

int TextBuffer::line_of(std::size_t position) const {
  return static_cast<int>(std::ranges::count(std::string_view(text_).substr(0, position), '\n'));
}

std::size_t TextBuffer::start_of_line(int line) const {
  std::size_t start = 0;
  for (; line > 0; --line) {
    const std::size_t end = text_.find('\n', start);
    if (end == std::string::npos) break;
    start = end + 1;
  }
  return start;
}

void TextBuffer::select(Selection selection) {
  selection_ = selection;
  column_.reset();
  end_undo_step();
}

void TextBuffer::move_to(std::size_t position, bool selects) {
  select({selects ? selection_.anchor : position, position});
}

void TextBuffer::move(Unit unit, Direction direction, bool selects) {
  if (unit == Unit::character && !selects && !selection_.empty()) {
    move_to(direction == Direction::forward ? selection_.end() : selection_.begin());
  } else {
    move_to(position_after(selection_.cursor, unit, direction), selects);
  }
}

void TextBuffer::move_lines(int lines, bool selects) {
  const int line = line_of(selection_.cursor);
  const auto next = [&](std::size_t from) {
    return position_after(from, Unit::character, Direction::forward);
  };
  int column = 0;
  for (std::size_t at = start_of_line(line); at < selection_.cursor; at = next(at)) ++column;
  column = column_.value_or(column);

  std::size_t position = start_of_line(line + lines);
  const std::size_t end = position_after(position, Unit::line, Direction::forward);
  for (int passed = 0; passed < column && position < end; ++passed) position = next(position);
  move_to(position, selects);
  column_ = column;
}

void TextBuffer::select_all() {
  select({0, text_.size()});
}

void TextBuffer::select_word() {
  Selection word{selection_.cursor, selection_.cursor};
  while (word.anchor > 0 && class_of(text_[word.anchor - 1]) == CharacterClass::word) --word.anchor;
  while (word.cursor < text_.size() && class_of(text_[word.cursor]) == CharacterClass::word) ++word.cursor;
  select(word);
}

void TextBuffer::type(char32_t character) {
  const std::size_t start = position_after(selection_.begin(), Unit::line, Direction::back);
  const std::string_view before = std::string_view(text_).substr(start, selection_.begin() - start);
  Selection replaced = selection_;
  if (character == U'}' && selection_.empty() && trim(before).empty() && before.ends_with(one_indent))
    replaced.anchor -= one_indent.size();
  replace(replaced, as_utf8(character), {}, Keystroke::typing);
}

void TextBuffer::insert(std::string_view text) {
  replace(selection_, text);
}

void TextBuffer::break_line() {
  const std::size_t start = position_after(selection_.begin(), Unit::line, Direction::back);
  const std::string_view above = std::string_view(text_).substr(start, selection_.begin() - start);
  std::string opening("\n");
  opening += above.substr(0, above.find_first_not_of(" \t"));
  if (trim(above).ends_with('{')) opening += one_indent;
  insert(opening);
}

void TextBuffer::erase(Unit unit, Direction direction) {
  if (!selection_.empty()) {
    insert({});
    return;
  }
  const Keystroke keystroke =
      direction == Direction::forward ? Keystroke::erasing_forward : Keystroke::erasing_back;
  replace({selection_.cursor, position_after(selection_.cursor, unit, direction)}, {}, {},
          unit == Unit::character ? keystroke : Keystroke::none);
}

void TextBuffer::indent() {
  if (selection_.empty()) return insert(one_indent);
  edit_lines([](std::string_view line) { return LineEdit{.added = line.empty() ? "" : one_indent}; });
}

void TextBuffer::outdent() {
  edit_lines([](std::string_view line) { return LineEdit{.removed = length_of_first_indent(line)}; });
}

void TextBuffer::toggle_comment(std::string_view sign) {
  const Selection lines = selected_lines();
  std::size_t least_indent = std::string_view::npos;
  bool all_have_it = true;
  for (const std::string_view line :
       split(std::string_view(text_).substr(lines.begin(), lines.end() - lines.begin()), '\n')) {
    least_indent = std::min(least_indent, line.find_first_not_of(" \t"));
    all_have_it = all_have_it && (trim(line).empty() || trim(line).starts_with(sign));
  }
  const std::string opening = std::string(sign) + " ";
  edit_lines([&](std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos) return LineEdit{};
    if (!all_have_it) return LineEdit{.offset = least_indent, .added = opening};
    return LineEdit{first, line.substr(first).starts_with(opening) ? opening.size() : sign.size()};
  });
}

TextBuffer::Selection TextBuffer::selected_lines() const {
  // A selection that ends at the start of a line has nothing of that line in it.
  const std::size_t last = selection_.end() - (selected().ends_with('\n') ? 1 : 0);
  return {position_after(selection_.begin(), Unit::line, Direction::back),
          position_after(last, Unit::line, Direction::forward)};
}

void TextBuffer::edit_lines(const std::function<LineEdit(std::string_view line)>& edit_for) {
  const Selection lines = selected_lines();
  const std::string old = text_.substr(lines.begin(), lines.end() - lines.begin());
  std::string edited;
  Selection after = selection_;
  std::size_t start = lines.begin();
  for (const std::string_view line : split(old, '\n')) {
    const auto [offset, removed, added] = edit_for(line);
    if (start > lines.begin()) edited += '\n';
    edited.append(line.substr(0, offset)).append(added).append(line.substr(offset + removed));
    for (const auto end : {&Selection::anchor, &Selection::cursor}) {
      if (selection_.*end > start + offset)
        after.*end = after.*end + added.size() - std::min(removed, selection_.*end - start - offset);
    }
    start += line.size() + 1;
  }
  if (edited != old) replace(lines, edited, after);
}

void TextBuffer::replace_text(std::string_view text) {
  if (text == text_) return;
  // Only the part that differs is replaced, so the cursor stays by the text that it was in.
  std::size_t head = std::ranges::mismatch(text_, text).in1 - text_.begin();
  while (is_inside_character(text_, head) || is_inside_character(text, head)) --head;
  const std::string_view old_rest = std::string_view(text_).substr(head);
  const std::string_view rest = text.substr(head);
  std::size_t tail =
      std::ranges::mismatch(rest.rbegin(), rest.rend(), old_rest.rbegin(), old_rest.rend()).in1 -
      rest.rbegin();
  while (tail > 0 && is_inside_character(text, text.size() - tail)) --tail;

  const std::size_t from_end = text_.size() - selection_.cursor;
  const std::size_t cursor = from_end < tail ? text.size() - from_end : std::min(selection_.cursor, head);
  replace({head, text_.size() - tail}, rest.substr(0, rest.size() - tail), Selection{cursor, cursor});
}

void TextBuffer::replace(Selection range, std::string_view text, std::optional<Selection> after,
                         Keystroke keystroke) {
  if (range.empty() && text.empty()) return;
  const std::size_t end = range.begin() + text.size();
  Change change{range.begin(), text_.substr(range.begin(), range.end() - range.begin()), std::string(text),
                selection_, after.value_or(Selection{end, end})};
  text_.replace(change.position, change.removed.size(), change.inserted);
  const bool continues = keystroke != Keystroke::none && keystroke == keystroke_;
  select(change.after);
  keystroke_ = keystroke;
  undone_.clear();
  if (!continues || !extend(done_.back(), change, keystroke)) done_.push_back(std::move(change));
}

// Adds a keystroke to the change before it, unless a word begins between the two.
bool TextBuffer::extend(Change& last, const Change& next, Keystroke keystroke) {
  if (keystroke == Keystroke::typing) {
    if (begins_word(last.inserted.back(), next.inserted.front())) return false;
    last.inserted += next.inserted;
  } else if (keystroke == Keystroke::erasing_forward) {
    if (begins_word(last.removed.back(), next.removed.front())) return false;
    last.removed += next.removed;
  } else {
    if (begins_word(next.removed.back(), last.removed.front())) return false;
    last.removed.insert(0, next.removed);
    last.position = next.position;
  }
  last.after = next.after;
  return true;
}

void TextBuffer::undo() {
  if (done_.empty()) return;
  const Change& change = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  text_.replace(change.position, change.inserted.size(), change.removed);
  select(change.before);
}

void TextBuffer::redo() {
  if (undone_.empty()) return;
  const Change& change = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  text_.replace(change.position, change.removed.size(), change.inserted);
  select(change.after);
}

}  // namespace myxo
