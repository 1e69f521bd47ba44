#include "app/window/session/run_editor.hpp"

#include <algorithm>
#include <random>

#include "app/window/toolkit/formatting.hpp"
#include "base/text.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/script/script.hpp"

namespace myxo {

void RunEditor::set(const std::string& name, const std::string& text) {
  Messages& messages = scene_.messages();
  if (refused_text(name)) messages.dismiss(refusal_->message);
  if (scene_.parameters().at(name).effect == Effect::live && !playback_.wait_for_seek()) return;
  const Parameters before = scene_.parameters();
  if (messages.attempt([&] { apply(name, text, before); })) return;
  scene_.parameters() = before;
  refusal_ = {name, text, messages.all().back().text};
}

void RunEditor::apply(const std::string& name, const std::string& text, const Parameters& before) {
  // A backup needs the run as it was, so the change is tried on a copy first.
  Parameters after = before;
  after.set_from_text(name, text);
  const auto change = [&] { scene_.parameters() = after; };
  const Parameter& changed = after.at(name);
  if (changed.effect == Effect::restart || needs_restart(before, after)) {
    history_.restart(change);
  } else if (changed.effect == Effect::live) {
    history_.act([&] {
      change();
      scene_.run().act({Change{name, changed.value}});
    });
    faults_.note_untested_change(before);
  } else {
    change();
  }
  if (changed.effect != Effect::view) playback_.forget_step_times();
  if (const std::string reason = why_no_effect(scene_.run(), changed, after, Results::numbers_and_pictures);
      !reason.empty())
    scene_.messages().tell(fmt::format("{} has no effect, as {}.", label_of(changed), reason));
  scene_.unsaved().settings = true;
  if (changed.effect == Effect::view) history_.note_edit();
  scene_.note_change();
}

std::optional<std::string> RunEditor::refused_text(const std::string& name) const {
  const bool is_shown = refusal_ && refusal_->name == name &&
                        std::ranges::count(scene_.messages().all(), refusal_->message, &Message::text) > 0;
  return is_shown ? std::optional(refusal_->text) : std::nullopt;
}

void RunEditor::reset() {
  if (!playback_.change_world([&] { history_.restart([] {}); })) faults_.revert_untested_changes();
  faults_.forget_untested_changes();
}

void RunEditor::new_seed() {
  // Six digits are few enough to note down.
  std::random_device entropy;
  set("seed", std::to_string(std::uniform_int_distribution(100'000, 999'999)(entropy)));
}

bool RunEditor::draw(const Stroke& stroke, bool continues) {
  return add_drawing([&] { scene_.run().act({Drag{stroke, continues}}); });
}

void RunEditor::stamp(const std::string& pattern, glm::dvec2 place) {
  add_drawing([&] { scene_.run().stamp(pattern, place); });
}

bool RunEditor::add_drawing(const std::function<void()>& work) {
  const bool drawn = playback_.wait_for_seek() && playback_.change_world([&] { history_.act(work); });
  scene_.unsaved().strokes |= drawn;
  return drawn;
}

void RunEditor::press(std::size_t button) {
  const Press press{lower_case(scene_.simulation().buttons().at(button))};
  if (playback_.wait_for_seek()) {
    playback_.change_world([&] {
      faults_.clear();
      if (!faults_.attempt([&] { history_.act([&] { scene_.run().act({press}); }); }))
        playback_.set_playing(false);
    });
  }
  playback_.undo_unfinished_step();
}

}  // namespace myxo
