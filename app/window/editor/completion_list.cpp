#include "app/window/editor/completion_list.hpp"

#include <GLFW/glfw3.h>

#include "app/window/editor/syntax_colours.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr int most_rows = 8;

// The name has its colour, and the rest of its usage is faint.
void draw_offer(const WordHelp& word, ImVec2 place, const ImVec4& clip) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddText(nullptr, 0, place, colour_of_word(word), word.name.c_str(), nullptr, 0, &clip);
  if (!word.usage.starts_with(word.name)) return;
  canvas.AddText(nullptr, 0, {place.x + widgets::text_width(word.name), place.y}, palette::faint,
                 word.usage.substr(word.name.size()).c_str(), nullptr, 0, &clip);
}

}  // namespace

void CompletionList::open(Completion completion, bool is_asked_for) {
  completion_ = std::move(completion);
  chosen_ = first_shown_ = 0;
  // After a whole name, Enter most likely means a new line.
  takes_enter_ = is_asked_for || !completion_.is_whole;
  low_ = high_ = {};
}

bool CompletionList::handle(TextBuffer& buffer, const Input& input) {
  if (!is_open() || !is_key_press(input) || (input.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL)) != 0)
    return false;
  const auto count = static_cast<int>(completion_.offers.size());
  const bool is_enter = input.code == GLFW_KEY_ENTER || input.code == GLFW_KEY_KP_ENTER;
  if (input.code == GLFW_KEY_UP || input.code == GLFW_KEY_DOWN) {
    chosen_ = (chosen_ + (input.code == GLFW_KEY_UP ? count - 1 : 1)) % count;
    first_shown_ = std::clamp(first_shown_, chosen_ + 1 - most_rows, chosen_);
    takes_enter_ = true;
  } else if (input.code == GLFW_KEY_TAB || (is_enter && takes_enter_)) {
    accept(buffer);
  } else if (input.code == GLFW_KEY_ESCAPE) {
    close();
  } else {
    return false;
  }
  return true;
}

void CompletionList::accept(TextBuffer& buffer) {
  buffer.replace_range({completion_.begin, buffer.selection().cursor}, completion_.offers.at(chosen_).name);
  close();
}

bool CompletionList::covers(ImVec2 point) const {
  return is_open() && point.x >= low_.x && point.x < high_.x && point.y >= low_.y && point.y < high_.y;
}

bool CompletionList::click(TextBuffer& buffer, ImVec2 point) {
  if (!covers(point)) return false;
  const int row = static_cast<int>((point.y - low_.y) / row_height_);
  if (row < most_rows && first_shown_ + row < std::ssize(completion_.offers)) {
    chosen_ = first_shown_ + row;
    accept(buffer);
  }
  return true;
}

void CompletionList::draw(ImVec2 name) {
  if (!is_open()) return;
  const float line = ImGui::GetFontSize();
  const float padding = scaled(8);
  const int rows = std::min(most_rows, static_cast<int>(completion_.offers.size()));
  const std::string& help = completion_.offers.at(chosen_).help;
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 room(ImGui::GetWindowWidth() - scaled(16), ImGui::GetWindowHeight() - scaled(12));
  const float width = std::min(scaled(380), room.x);
  row_height_ = line + scaled(5);
  const float list = static_cast<float>(rows) * row_height_;
  float height = list;
  if (!help.empty()) {
    const TextStyle small(palette::label, Font::small);
    height += ImGui::CalcTextSize(help.c_str(), nullptr, false, width - (2 * padding)).y + scaled(12);
  }
  const float below = name.y + line + scaled(3);
  const bool goes_above = below + height > corner.y + room.y && name.y - height > corner.y;
  low_ = {std::max(corner.x, std::min(name.x - padding, corner.x + room.x - width)),
          goes_above ? name.y - height - scaled(3) : below};
  high_ = {low_.x + width, low_.y + height};

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low_, high_, palette::card | IM_COL32_A_MASK, scaled(5));
  for (int row = 0; row < rows; ++row) {
    const float top = low_.y + (static_cast<float>(row) * row_height_);
    if (first_shown_ + row == chosen_)
      canvas.AddRectFilled({low_.x, top}, {high_.x, top + row_height_}, palette::accent_tint, scaled(5));
    draw_offer(completion_.offers.at(first_shown_ + row), {low_.x + padding, top + scaled(2)},
               {low_.x, top, high_.x - padding, top + row_height_});
  }
  if (const auto count = static_cast<float>(completion_.offers.size()); count > most_rows) {
    const float top = low_.y + (list * static_cast<float>(first_shown_) / count);
    canvas.AddRectFilled({high_.x - scaled(5), top}, {high_.x - scaled(2), top + (list * most_rows / count)},
                         palette::faint, scaled(2));
  }
  if (!help.empty()) {
    const TextStyle small(palette::label, Font::small);
    canvas.AddLine({low_.x, low_.y + list}, {high_.x, low_.y + list}, palette::line);
    canvas.AddText(nullptr, 0, {low_.x + padding, low_.y + list + scaled(6)}, palette::label, help.c_str(),
                   nullptr, width - (2 * padding));
  }
  canvas.AddRect(low_, high_, palette::control_held, scaled(5));
}

}  // namespace myxo
