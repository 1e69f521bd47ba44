#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/window/card_layout.hpp"
#include "app/window/theme.hpp"
#include "sim/parameters/colour.hpp"

// Small pieces in the window's own style. None of them takes its text as a format string.
namespace myxo::widgets {

ImU32 packed(const Colour& colour);
float text_width(std::string_view text);

void text(std::string_view text, ImU32 colour = palette::text, Font font = Font::regular);
// Wraps at `width`, or at the edge of the panel.
void paragraph(std::string_view words, ImU32 colour, Font font = Font::regular, float width = 0);
// Draws text inside the last item, placed at `alignment` of its width and cut off at its edges.
void text_in_item(std::string_view text, ImU32 colour, float alignment = 0.5F, float inset = 0);
// A name on the left, and a value that ends at `right_edge` of the panel.
void name_and_value(std::string_view name, std::string_view value, float right_edge);

// For the last item. The footnote is for its shortcut or its name on the command line.
void tooltip(std::string_view help, std::string_view footnote = {});

enum class Look : unsigned char { normal, primary, chosen, quiet, alert };
// A width of zero makes it square.
bool button(std::string_view label, float width = 0, Look look = Look::normal);
std::string labelled(const char* icon, std::string_view label);
bool toggle(bool on);
float toggle_width();
// A row of buttons of which one is chosen. Returns the place of another, when that is clicked.
std::optional<std::size_t> segments(const std::vector<std::string>& choices, std::size_t chosen, float width);
// A drop-down list. If it is open, the caller fills it and calls ImGui::EndCombo.
bool begin_menu(std::string_view shown, float width);

// Starts a row with its label, which becomes the last item. A width of zero stands for the usual one.
void row_label(std::string_view label, ImU32 colour = palette::label, float width = 0);
float usual_label_width();

// The heading of a part of the sidebar that folds away. Returns whether that part is open.
bool section(const char* icon, const std::string& title, bool open_at_first,
             ImU32 icon_colour = palette::faint);

// A panel that floats over the world and fits its contents.
class Card {
 public:
  // As near to `anchor` as the other cards allow. It scrolls if there is too little room.
  Card(CardLayout& layout, std::string name, glm::dvec2 anchor, bool takes_clicks = false);
  // A question in the middle of the window, over everything else.
  explicit Card(std::string name);
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card();

 private:
  void begin(ImGuiWindowFlags flags);

  CardLayout* layout_ = nullptr;
  std::string name_;
  ImVec2 padding_;
};

// The width for a card's contents: `wanted`, or less if the world's area is too narrow for that.
float fitting_width(const CardLayout& layout, float wanted);

// A panel with a fixed place and square corners.
class Dock {
 public:
  Dock(const char* name, ImVec2 place, ImVec2 size, ImVec2 padding, ImU32 colour);
  Dock(const Dock&) = delete;
  Dock& operator=(const Dock&) = delete;
  ~Dock();
};

}  // namespace myxo::widgets
