#include "app/window/panels/picture_panel.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"
#include "sim/files/words.hpp"

namespace myxo {
namespace {

constexpr const char* picture_section = "Words and pictures";
constexpr const char* words_icon = "\uf031";
constexpr const char* picture_icon = "\uf03e";
constexpr float picture_label_width = 70;
constexpr float picture_button_gap = 4;
constexpr std::ptrdiff_t most_lines_shown = 6;

float width_before_buttons(int buttons) {
  const float each = ImGui::GetFrameHeight() + scaled(picture_button_gap);
  return std::max(ImGui::GetContentRegionAvail().x - (static_cast<float>(buttons) * each), 1.0F);
}

bool button_beside(const char* icon, std::string_view help, bool is_chosen = false) {
  ImGui::SameLine(0, scaled(picture_button_gap));
  const bool clicked =
      widgets::button(icon, 0, is_chosen ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal);
  widgets::tooltip(help);
  return clicked;
}

}  // namespace

void PicturePanel::draw() {
  if (std::exchange(open_count_, scene_.open_count()) != scene_.open_count()) drafts_.clear();
  if (!tool_.editor().is_possible()) return;
  // A picture that is dropped on the window brings its settings into sight.
  const bool is_added = std::exchange(add_count_, tool_.add_count()) != tool_.add_count();
  if (is_added) ImGui::GetStateStorage()->SetBool(ImGui::GetID(picture_section), true);
  if (!widgets::section(words_icon, picture_section, true)) return;
  const std::vector<int> numbers = tool_.editor().numbers();
  for (const int number : numbers) {
    ImGui::PushID(picture_parameter(number, "").c_str());
    const float top = ImGui::GetCursorScreenPos().y;
    draw_source(number);
    draw_parts(number);
    rows_.row(picture_parameter(number, "use"), "Use", scaled(picture_label_width));
    if (const Parameter* back = scene_.parameters().find(picture_parameter(number, "return"));
        back != nullptr &&
        scene_.simulation().why_no_effect(*back, scene_.parameters(), Results::numbers).empty())
      rows_.row(back->name, "Return", scaled(picture_label_width));
    ImGui::PopID();
    const float visible_top = ImGui::GetWindowPos().y;
    if (is_added && tool_.selected() == number &&
        (top < visible_top || ImGui::GetItemRectMax().y > visible_top + ImGui::GetWindowHeight()))
      ImGui::SetScrollHereY();
    ImGui::Dummy({0, scaled(2)});
  }
  if (std::ssize(numbers) < most_pictures) draw_adding();
}

void PicturePanel::draw_source(int number) {
  const Picture picture = placed_picture(scene_.parameters(), number).picture;
  const float width = width_before_buttons(3);
  if (picture.words.empty()) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    widgets::text_in_item(widgets::labelled(picture_icon, Path(picture.path).filename().string()),
                          palette::text, 0);
    widgets::tooltip(picture.path, to_text(picture.size));
  } else if (const auto words = words_field(number, picture.words, width)) {
    if (trim(*words).empty()) {
      drafts_.erase(number);
      tool_.editor().remove(number);
    } else if (tool_.editor().replace(number, std::string(words_prefix) + *words)) {
      drafts_.erase(number);
    }
  }
  const bool is_selected = tool_.selected() == number;
  if (button_beside(
          icon::move,
          "Show it over the world. Drag it there to move it, or a corner to scale it. Esc hides it.",
          is_selected))
    tool_.select(is_selected ? std::nullopt : std::optional(number));
  if (button_beside(icon::fit, "Fit it to what the frame shows of the world.")) tool_.fit(number);
  if (button_beside(icon::remove, "Remove it.")) {
    drafts_.erase(number);
    tool_.editor().remove(number);
  }
}

void PicturePanel::draw_parts(int number) {
  rows_.skip_key_button();
  // The buttons line up with the controls of other rows, which follow a reset button.
  widgets::row_label("Becomes", palette::label, scaled(picture_label_width + 24));
  widgets::tooltip("What starts from it. Choose one part or several.",
                   "--set " + picture_parameter(number, "becomes"));
  const std::vector<std::string> chosen = parts_of_picture(scene_.parameters(), number);
  const float left = ImGui::GetCursorPosX();
  const float room = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  const float gap = scaled(picture_button_gap);
  float used = 0;
  for (const std::string& part : scene_.simulation().brushes()) {
    const std::string label = as_label(part);
    const float width = std::min(widgets::text_width(label) + scaled(14), room);
    if (used > 0 && used + width <= room) {
      ImGui::SameLine(0, gap);
    } else {
      ImGui::SetCursorPosX(left);
      used = 0;
    }
    used += width + gap;
    const bool is_chosen = std::ranges::count(chosen, part) > 0;
    if (widgets::button(label, width,
                        is_chosen ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal))
      tool_.editor().toggle_part(number, part);
  }
}

void PicturePanel::draw_adding() {
  if (const auto words = words_field(0, "", width_before_buttons(1))) {
    if (trim(*words).empty() || tool_.add(std::string(words_prefix) + *words)) drafts_.erase(0);
  }
  if (!button_beside(picture_icon, "Choose a picture to start from. You can also drop one on the window."))
    return;
  const FileDialog::Question question{
      "Choose a picture to start from",
      "Pictures | *.png *.jpg *.jpeg *.bmp *.gif *.PNG *.JPG *.JPEG *.BMP *.GIF",
      "drop the picture on the window"};
  scene_.messages().attempt([&] { dialog_.ask(question, [this](const Path& file) { tool_.add(file); }); });
}

std::optional<std::string> PicturePanel::words_field(int number, const std::string& words, float width) {
  const auto draft = drafts_.find(number);
  const std::string shown = draft != drafts_.end() ? draft->second : words;
  // There is room for more than the limit, so that long words are refused and not cut short.
  std::array<char, 8 * most_characters> buffer{};
  shown.copy(buffer.data(), buffer.size() - 1);
  const auto breaks = static_cast<float>(std::min(std::ranges::count(shown, '\n'), most_lines_shown - 1));
  ImGui::InputTextMultiline("##words", buffer.data(), buffer.size(),
                            {width, ImGui::GetFrameHeight() + (breaks * ImGui::GetFontSize())},
                            ImGuiInputTextFlags_CtrlEnterForNewLine);
  const bool is_typing = ImGui::IsItemActive();
  const bool is_finished = std::exchange(is_typing_in_[number], is_typing) && !is_typing;
  if (buffer.data() != shown) drafts_[number] = buffer.data();
  if (buffer.front() == '\0') {
    widgets::text_in_item("Type words to start from", palette::faint, 0, ImGui::GetStyle().FramePadding.x);
  }
  widgets::tooltip("Enter restarts the run from these words. Ctrl Enter begins another line.",
                   "--load NAME=text:WORDS");
  if (!is_finished) return std::nullopt;
  if (buffer.data() != words) return buffer.data();
  drafts_.erase(number);
  return std::nullopt;
}

}  // namespace myxo
