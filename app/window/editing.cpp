#include "app/window/editing.hpp"

#include <algorithm>
#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "sim/scene/scene_copy.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

std::string whereabouts(const Path& spare) {
  return fmt::format(
      "The editor will offer your unsaved changes when you open that file again. They are kept in {}",
      spare.string());
}

}  // namespace

Editing::Editing(Device& device, Lab& lab, const Scene& scene, SceneWatch watch)
    : lab_(lab), messages_(lab.messages()), live_(device, scene, std::move(watch)), arrival_(device) {
  announce_offer();
}

Editing::~Editing() {
  Drafts& drafts = live_.drafts();
  const bool kept = messages_.attempt([&] {
    drafts.follow({});
    for (const Path& spare : drafts.take_abandoned()) fmt::print(stderr, "myxo: {}\n", whereabouts(spare));
  });
  if (kept) return;
  // With no disk to hold it, the terminal is the last place left.
  for (const Draft& draft : drafts.all()) {
    if (draft.is_modified())
      std::fprintf(stderr, "myxo: unsaved text of %s:\n%s\n", draft.saved.file.c_str(), draft.text.c_str());
  }
}

void Editing::toggle() {
  is_open_ = !is_open() && live_.has_rules();
  announce_offer();
}

void Editing::ask_where_to_save() {
  if (!live_.has_rules()) return;
  const FileDialog::Question question{"Save the model as", "Models | *.toml",
                                      "make a copy with `myxo new NAME --from SCENE`",
                                      Path(live_.scene().name).stem().string() + "-copy.toml"};
  messages_.attempt([&] {
    dialog_.ask(question, [this](const Path& file) {
      if (live_.has_rules()) live_.save_as(with_toml_extension(file));
    });
  });
}

bool Editing::attach_to(const std::string& scene_name, const std::string& digest) {
  if (digest.empty()) return false;
  const Scene scene{scene_name};
  SceneWatch watch(scene);
  if (watch.problem() || digest_of_texts(watch.texts()) != digest) return false;
  return messages_.attempt([&] {
    lab_.attach_to(scene);
    live_.follow(scene, std::move(watch));
    announce_offer();
  });
}

std::optional<Error> Editing::fault() {
  const std::optional<Error>& fault = lab_.fault();
  const std::optional<SceneText>& program = lab_.simulation().source().program;
  if (!fault || !program || !live_.has_rules() || fault->place().file != program->file) return fault;
  return Error::input({live_.drafts().all().back().saved.file, fault->place().line}, fault->without_place());
}

double Editing::seconds_to_next_look() const {
  if (wants_to_apply_) return 0;
  if (live_.is_trying() || (arrival_.scene() != nullptr && arrival_.question() == nullptr))
    return LiveScene::seconds_between_looks_at_trial;
  if (live_.has_files() || dialog_.is_open() || live_.has_unkept_text())
    return LiveScene::seconds_between_looks;
  return std::numeric_limits<double>::infinity();
}

Editing::Changes Editing::look() {
  const bool saved = save();
  const bool has_arrived = lab_.requested_scene().has_value();
  if (has_arrived) messages_.attempt([&] { arrival_.receive(lab_.take_requested_scene()); });
  if (!saved && !has_arrived && now() < next_look_) return {};
  // A full disk is reported once, and not again at every look.
  if (live_.has_unkept_text() && (saved || !spares_failed_))
    spares_failed_ = !messages_.attempt([&] { live_.drafts().keep_spares(); });

  const Changes edited = follow_files();
  const Changes arrived = let_in();
  show_problem();
  announce_offer();
  for (const Path& spare : live_.drafts().take_abandoned()) messages_.warn(whereabouts(spare));
  // Half, so that a window that wakes for a look never finds it a moment too early.
  next_look_ = now() + (std::min(seconds_to_next_look(), LiveScene::seconds_between_looks) / 2);
  return {saved || has_arrived || edited.to_panels || arrived.to_panels, edited.to_world || arrived.to_world};
}

// Returns whether the user had asked for it.
bool Editing::save() {
  const bool applies = std::exchange(wants_to_apply_, false) && live_.has_rules();
  if (!applies && !dialog_.has_answer()) return false;
  const std::string before = live_.scene().name;
  messages_.attempt([&] {
    if (applies) live_.apply();
    dialog_.take_answer();
  });
  if (live_.scene().name != before) messages_.confirm("Saved as " + live_.scene().name);
  return true;
}

Editing::Changes Editing::follow_files() {
  Changes changes;
  const auto present = [&] { return lab_.parameters_against_files(); };
  const auto take_over = [&](const Scene& scene) {
    lab_.reopen(scene);
    lab_.unsaved().rules = is_temporary_copy(scene.name);
    changes.to_world = true;
    // What the user has edited and watched run needs no question on another day.
    if (live_.has_rules()) trust(*live_.rules());
    if (!is_open()) messages_.confirm("Reloaded " + Path(scene.name).filename().string());
  };
  if (!messages_.attempt([&] { changes.to_panels = live_.look(present, take_over); }))
    changes.to_panels = true;
  return changes;
}

Editing::Changes Editing::let_in() {
  // The process of the last trial may have been slow to end, and would otherwise stay as a zombie.
  if (arrival_.scene() == nullptr) arrival_.turn_away();
  if (arrival_.scene() == nullptr || arrival_.question() != nullptr) return {};
  Changes changes;
  messages_.attempt([&] {
    std::optional<Arrival::Admitted> admitted = arrival_.admit();
    if (!admitted) return;
    // If unsaved text cannot be kept, the scene that it belongs to stays.
    live_.drafts().keep_spares();
    lab_.open(admitted->scene);
    changes.to_world = true;
    live_.follow(admitted->scene, std::move(admitted->watch));
  });
  changes.to_panels = arrival_.scene() == nullptr || arrival_.question() != nullptr;
  return changes;
}

// The panel makes the offer itself, so the message stands only while that is closed.
void Editing::announce_offer() {
  const std::vector<Draft>& drafts = live_.drafts().all();
  const auto offered =
      std::ranges::find_if(drafts, [](const Draft& draft) { return draft.offer.has_value(); });
  const std::string words =
      offered == drafts.end() || is_open() || !live_.has_rules()
          ? ""
          : fmt::format("You left unsaved changes to {}. Click Edit rules, or press Ctrl E, to restore them.",
                        offered->name());
  if (words == announced_offer_) return;
  messages_.dismiss(std::exchange(announced_offer_, words));
  if (!words.empty()) messages_.warn(words);
}

// The panel has a place of its own for the problem, so it is a message only while that is closed.
void Editing::show_problem() {
  const std::string problem = live_.problem() && !is_open() ? live_.problem()->what() : "";
  if (problem == shown_problem_) return;
  messages_.dismiss(std::exchange(shown_problem_, problem));
  if (!problem.empty()) messages_.attempt([&] { throw Error(*live_.problem()); });
}

}  // namespace myxo
