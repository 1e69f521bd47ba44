#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/window/toolkit/theme.hpp"
#include "sim/parameters/colour.hpp"

// Small widgets in the window's own style. None of them treats its text as a format string.
namespace myxo::widgets {

ImU32 packed(const Colour& colour);
// Converts the name of an OpenGL texture.
ImTextureID texture_id(unsigned name);
float text_width(std::string_view text);

void text(std::string_view text, ImU32 colour = palette::text, Font font = Font::regular);
// Wraps at `width`, or at the edge of the panel.
void paragraph(std::string_view words, ImU32 colour, Font font = Font::regular, float width = 0);
// Draws text inside the last item, placed at `alignment` of its width and cut off at its edges.
void text_in_item(std::string_view text, ImU32 colour, float alignment = 0.5F, float inset = 0);
// Draws a name on the left, and a value that ends at `right_edge`.
void name_and_value(std::string_view name, std::string_view value, float right_edge);

// Gives the last item a tooltip. The footnote is for its shortcut or its name on the command line.
void tooltip(std::string_view help, std::string_view footnote = {});

enum class ButtonStyle : unsigned char { normal, primary, chosen, quiet, alert };
// A width of zero makes the button square.
bool button(std::string_view label, float width = 0, ButtonStyle style = ButtonStyle::normal);
std::string labelled(const char* icon, std::string_view label);
bool toggle(bool on);
float toggle_width();
// Draws a row of a menu in which any number of rows can be on. Returns whether it is clicked.
bool list_toggle(const char* icon, std::string_view label, bool on);
// Draws a row of buttons of which one is chosen. Returns the index of another, when that is clicked.
std::optional<std::size_t> segments(const std::vector<std::string>& choices, std::size_t chosen, float width);
// Draws a drop-down list. If it is open, the caller fills it and calls ImGui::EndCombo.
bool begin_menu(std::string_view shown, float width);
// Draws two buttons that end at `width`. If one is clicked, returns whether it was `yes`.
std::optional<bool> answer_buttons(float width, const char* no, const char* yes, ButtonStyle style_of_yes);

// Starts a row with its label, which becomes the last item. A width of zero stands for the usual one.
void row_label(std::string_view label, ImU32 colour = palette::label, float width = 0);
float usual_label_width();

// Draws the heading of a section that folds away. Returns whether the section is open.
bool section(const char* icon, const std::string& title, bool open_at_first,
             ImU32 icon_colour = palette::faint);

}  // namespace myxo::widgets
