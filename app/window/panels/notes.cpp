#include "app/window/panels/notes.hpp"

#include <utility>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

struct Note {
  const char* heading;
  std::string text;
  bool is_list = false;
};

std::vector<Note> notes_of(const Simulation& simulation) {
  std::vector<Note> notes{{"What it is", unwrapped(simulation.about())}};
  if (const std::optional<SceneFile>& file = simulation.source().file) {
    notes.push_back({"How it works", unwrapped(file->note("how_it_works"))});
    notes.push_back({"Things to try", unwrapped(file->note("things_to_try")), true});
  }
  std::erase_if(notes, [](const Note& note) { return note.text.empty(); });
  return notes;
}

void draw_list_item(std::string_view words) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float line = ImGui::GetTextLineHeight();
  ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + (0.2F * line), corner.y + (0.55F * line)},
                                              0.13F * line, palette::accent);
  ImGui::Indent(0.8F * line);
  widgets::paragraph(words, palette::label);
  ImGui::Unindent(0.8F * line);
}

}  // namespace

bool has_notes(const Simulation& simulation) {
  return !notes_of(simulation).empty();
}

void draw_notes(const Simulation& simulation) {
  bool is_first = true;
  for (const Note& note : notes_of(simulation)) {
    if (!std::exchange(is_first, false)) ImGui::Dummy({0, scaled(2)});
    widgets::text(note.heading, palette::text, Font::bold);
    for (const std::string_view words : split(note.text, '\n')) {
      if (words.empty()) continue;
      note.is_list ? draw_list_item(words) : widgets::paragraph(words, palette::label);
    }
  }
}

}  // namespace myxo
