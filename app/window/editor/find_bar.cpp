#include "app/window/editor/find_bar.hpp"

#include <GLFW/glfw3.h>

#include "app/window/editor/code_keys.hpp"
#include "app/window/editor/code_view.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr std::size_t longest_field = 1000;
constexpr float bar_margin = 12;
constexpr float bar_button = 26;

bool draw_bar_button(std::string_view label, std::string_view help, std::string_view keys,
                     bool is_on = false) {
  ImGui::SameLine(0, scaled(2));
  const bool clicked = widgets::button(label, scaled(bar_button),
                                       is_on ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::quiet);
  widgets::tooltip(help, keys);
  return clicked;
}

}  // namespace

void FindBar::open(Mode mode, const TextBuffer& buffer) {
  mode_ = mode;
  outcome_.clear();
  const Field field = mode == Mode::go_to_line ? line_number : wanted;
  const std::string_view selected = buffer.selected();
  if (field == line_number) {
    fields_[field].replace_text("");
  } else if (!selected.empty() && selected.size() <= longest_field &&
             selected.find('\n') == std::string_view::npos) {
    fields_[field].replace_text(selected);
  }
  fields_[field].select_all();
  focus_ = field;
}

std::vector<TextBuffer::Selection> FindBar::matches_in(std::string_view text) const {
  return mode_ == Mode::find || mode_ == Mode::replace ? search().matches_in(text)
                                                       : std::vector<TextBuffer::Selection>();
}

bool FindBar::handle_shortcut(TextBuffer& buffer, const Input& input) {
  if (!is_key_press(input)) return false;
  const int letter = (input.modifiers & GLFW_MOD_CONTROL) != 0 ? key_in_layout(input) : 0;
  if (letter == GLFW_KEY_F || letter == GLFW_KEY_H || letter == GLFW_KEY_G) {
    open(letter == GLFW_KEY_F ? Mode::find : letter == GLFW_KEY_H ? Mode::replace : Mode::go_to_line, buffer);
  } else if (input.code == GLFW_KEY_F3) {
    find_next(buffer, (input.modifiers & GLFW_MOD_SHIFT) != 0);
  } else if (input.code == GLFW_KEY_ESCAPE && is_open()) {
    close();
  } else {
    return false;
  }
  return true;
}

bool FindBar::handle(TextBuffer& buffer, const Input& input) {
  if (is_key_press(input)) outcome_.clear();
  if (handle_shortcut(buffer, input)) return true;
  if (!has_keyboard()) return false;
  if (is_key_press(input) && (input.code == GLFW_KEY_ENTER || input.code == GLFW_KEY_KP_ENTER)) {
    enter(buffer, input.modifiers);
  } else if (is_key_press(input) && input.code == GLFW_KEY_TAB) {
    if (mode_ != Mode::replace) return true;
    focus_ = focus_ == wanted ? replacement : wanted;
    fields_[*focus_].select_all();
  } else {
    TextBuffer& field = fields_[*focus_];
    const std::string before = field.text();
    edit_by_key(field, input, 1);
    // A field holds one line, whatever is pasted.
    field.replace_text(std::string(first_bytes(split(field.text(), '\n').front(), longest_field)));
    if (focus_ == wanted && field.text() != before)
      search().select_match(buffer, buffer.selection().begin(), TextBuffer::Direction::forward);
  }
  return true;
}

void FindBar::enter(TextBuffer& buffer, int modifiers) {
  if (mode_ == Mode::go_to_line) {
    const std::optional<int> line = typed_line();
    if (!line) return;
    buffer.move_to(buffer.start_of_line(*line - 1));
    close();
  } else if (mode_ == Mode::replace && (modifiers & GLFW_MOD_CONTROL) != 0) {
    replace_every(buffer);
  } else if (focus_ == replacement) {
    search().replace_one(buffer, fields_[replacement].text());
  } else {
    find_next(buffer, (modifiers & GLFW_MOD_SHIFT) != 0);
  }
}

// A message's "12:5" goes to line 12.
std::optional<int> FindBar::typed_line() const {
  const std::optional<int> line = parse_number<int>(split(fields_[line_number].text(), ':').front());
  return line > 0 ? line : std::nullopt;
}

void FindBar::find_next(TextBuffer& buffer, bool backwards) const {
  search().select_match(buffer, backwards ? buffer.selection().begin() : buffer.selection().end(),
                        backwards ? TextBuffer::Direction::back : TextBuffer::Direction::forward);
}

// The keyboard goes to the text, so that Ctrl Z takes the replacements back.
void FindBar::replace_every(TextBuffer& buffer) {
  messages_.attempt([&] {
    const std::size_t count = search().replace_every(buffer, fields_[replacement].text());
    outcome_ = fmt::format("Replaced {}", grouped(count));
    if (count > 0) focus_.reset();
  });
}

void FindBar::draw(TextBuffer& buffer, float width, bool panel_has_keyboard) {
  if (!is_open()) return;
  const float room = width - (2 * scaled(bar_margin));
  ImGui::SetCursorPosX(scaled(bar_margin));
  if (mode_ == Mode::go_to_line) {
    const bool is_wrong = !typed_line() && !fields_[line_number].text().empty();
    draw_field(
        line_number, room - scaled(bar_button + 2), "Go to line",
        is_wrong ? "Not a line's number" : fmt::format("1 to {}", buffer.line_of(buffer.text().size()) + 1),
        panel_has_keyboard);
  } else {
    draw_find_row(buffer, room, panel_has_keyboard);
  }
  ImGui::PushID("bar");
  if (draw_bar_button(icon::close, "Close the bar.", "Esc")) close();
  ImGui::PopID();
  if (mode_ == Mode::replace) draw_replace_row(buffer, room, panel_has_keyboard);
}

void FindBar::draw_find_row(TextBuffer& buffer, float width, bool is_active) {
  const std::vector<TextBuffer::Selection> matches = matches_in(buffer.text());
  const auto current = std::ranges::find(matches, buffer.selection());
  std::string note = fmt::format("{} found", grouped(matches.size()));
  if (current != matches.end()) note = fmt::format("{} of {}", current - matches.begin() + 1, matches.size());
  if (matches.empty()) note = fields_[wanted].text().empty() ? "" : "None";
  draw_field(wanted, width - (6 * scaled(bar_button + 2)), "Find", note, is_active);
  if (draw_bar_button("Aa", "Tell capitals from small letters.", "", matches_case_))
    matches_case_ = !matches_case_;
  if (draw_bar_button("W", "Find whole words only.", "", whole_words_)) whole_words_ = !whole_words_;
  if (draw_bar_button("\uf106", "The match before.", "Shift F3")) find_next(buffer, true);
  if (draw_bar_button(icon::open, "The next match.", "F3 or Enter")) find_next(buffer, false);
  if (draw_bar_button(icon::flip, "Replace.", "Ctrl H", mode_ == Mode::replace)) {
    mode_ = mode_ == Mode::replace ? Mode::find : Mode::replace;
    focus_ = mode_ == Mode::replace ? replacement : wanted;
  }
}

void FindBar::draw_replace_row(TextBuffer& buffer, float width, bool is_active) {
  ImGui::SetCursorPosX(scaled(bar_margin));
  draw_field(replacement, width - (6 * scaled(bar_button + 2)), "Replace with", outcome_, is_active);
  ImGui::SameLine(0, scaled(6));
  if (widgets::button("Replace", scaled(72))) search().replace_one(buffer, fields_[replacement].text());
  widgets::tooltip("Replace this match, and go to the next.", "Enter");
  ImGui::SameLine(0, scaled(4));
  if (widgets::button("Replace all", scaled(86))) replace_every(buffer);
  widgets::tooltip("Replace every match in this file.", "Ctrl Enter");
}

void FindBar::draw_field(Field field, float width, std::string_view hint, std::string_view note,
                         bool is_active) {
  ImGui::PushID(field);
  ImGui::InvisibleButton("field", {std::max(width, scaled(40)), ImGui::GetFrameHeight()});
  ImGui::PopID();
  if (ImGui::IsItemActivated()) focus_ = field;
  const bool has_focus = is_active && focus_ == field;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, palette::background, ImGui::GetStyle().FrameRounding);
  canvas.AddRect(low, high, has_focus ? palette::accent : palette::line, ImGui::GetStyle().FrameRounding);
  TextBuffer& typed = fields_[field];
  float right = high.x - scaled(8);
  {
    const TextStyle small(palette::faint, Font::small);
    widgets::text_in_item(note, palette::faint, 1, scaled(8));
    right -= widgets::text_width(note) + scaled(4);
    if (typed.text().empty()) widgets::text_in_item(hint, palette::faint, 0, scaled(11));
  }
  const TextStyle code(palette::text, Font::code);
  const float cursor = CodeView(typed, {}).point_of(typed.selection().cursor).x;
  const ImVec2 origin(std::min(low.x + scaled(8), right - cursor - scaled(2)),
                      std::floor((low.y + high.y - ImGui::GetFontSize()) / 2));
  const CodeView view(typed, origin);
  view.follow_mouse(typed);
  canvas.PushClipRect({low.x + scaled(4), low.y}, {right, high.y}, true);
  if (has_focus) view.fill(typed.selection(), palette::accent_tint);
  canvas.AddText(origin, palette::text, typed.text().c_str());
  if (has_focus) view.draw_cursor();
  canvas.PopClipRect();
}

}  // namespace myxo
