#include "app/window/keeper.hpp"

#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "app/window/workbench.hpp"
#include "sim/saving/packed_scene.hpp"
#include "sim/saving/saved_scene.hpp"
#include "sim/scene_source.hpp"
#include "sim/studio/run.hpp"
#include "sim/studio/score.hpp"

namespace myxo {
namespace {

constexpr double seconds_to_first_autosave = 5;
constexpr double seconds_between_autosaves = 20;

bool is_autosave(const Path& file) {
  return file.parent_path().parent_path() == data_folder("autosave");
}

}  // namespace

void Keeper::begin() {
  recent_ = Preferences::read().recent;
  prune_unpacked(unpacked_folder());
  abandoned_ = AutosaveFolder::find_abandoned();
  is_offering_ = abandoned_ != nullptr;
  saved_revision_ = bench_.lab.revision();
  follow();
}

void Keeper::follow() {
  note_arrival();
  if (bench_.lab.revision() == saved_revision_) return;
  if (!autosave_due_)
    autosave_due_ = now() + (has_autosaved_ ? seconds_between_autosaves : seconds_to_first_autosave);
  if (now() < *autosave_due_) {
    bench_.alarm.set(*autosave_due_);
  } else {
    autosave();
  }
}

void Keeper::end() {
  autosave_.discard();
  if (abandoned_ && abandoned_->saved_run() == origin_) abandoned_->remove();
  Preferences::change([&](Preferences& preferences) {
    preferences.ui_scale = bench_.gui.chosen_scale();
    // A window that follows the display's scale is enlarged by it when it opens.
    preferences.size = bench_.shell.size_to_reopen(!preferences.ui_scale);
  });
}

void Keeper::note_arrival() {
  const Scene& scene = bench_.lab.simulation().source().scene;
  // An edit of a snapshot's rules reopens the files that were unpacked from it.
  if (scene.snapshot.empty() && scene.name.starts_with(unpacked_folder().string())) return;
  const std::string& origin = scene.snapshot.empty() ? scene.name : scene.snapshot;
  if (std::exchange(origin_, origin) == origin || scene.pasted || is_built_in(origin)) return;
  if (!is_autosave(origin)) {
    note_recent(origin);
  } else if (scene.snapshot.empty()) {
    bench_.lab.go_to(static_cast<double>(bench_.lab.run().score().take.last_step));
  }
}

void Keeper::note_recent(const Path& file) {
  recent_ = Preferences::change([&](Preferences& preferences) { preferences.note_recent(file); }).recent;
}

void Keeper::autosave() {
  saved_revision_ = bench_.lab.revision();
  autosave_due_.reset();
  has_autosaved_ = true;
  try {
    trust_running_rules(bench_.lab.simulation());
    autosave_.save(bench_.lab.simulation(), Account::of(bench_.lab.run()));
  } catch (const std::exception& error) {
    // A full disk is reported once, and not again at every try.
    if (!std::exchange(autosave_has_failed_, true))
      bench_.messages.attempt(
          [&] { throw Error::failure(fmt::format("the autosave failed: {}", error.what())); });
  }
}

void Keeper::answer_offer(bool restores) {
  is_offering_ = false;
  if (restores) {
    bench_.lab.set_playing(false);
    bench_.lab.request_scene({.name = abandoned_->saved_run()});
  } else {
    std::exchange(abandoned_, nullptr)->remove();
  }
}

void Keeper::dismiss() {
  question_.reset();
  is_offering_ = false;
}

void Keeper::ask_where(Form form) {
  const bool is_snapshot = form == Form::snapshot;
  const std::string extension = is_snapshot ? ".myxo" : ".toml";
  const std::string stem = Path(origin_).stem();
  const FileDialog::Question question{is_snapshot ? "Save a snapshot" : "Save the scene",
                                      (is_snapshot ? "Snapshots | *" : "Scenes | *") + extension,
                                      "take a screenshot, which carries the settings",
                                      (is_built_in(origin_) ? "my-" + stem : stem) + extension};
  bench_.messages.attempt([&] {
    bench_.file_dialog.ask(question, [this, form, extension](Path file) {
      if (extension_of(file) != extension) file += extension;
      // Only some versions of the dialog ask, and none knows of the extension.
      question_ = {form, file};
      if (is_free(file)) answer(true);
    });
  });
}

void Keeper::answer(bool replaces) {
  const std::optional<Request> request = std::exchange(question_, std::nullopt);
  if (request && replaces) bench_.messages.attempt([&] { save(*request); });
}

void Keeper::save(const Request& request) {
  Run& run = bench_.lab.run();
  const std::vector<Path> passing{unpacked_folder(), data_folder("autosave")};
  check_output(request.file, true);
  trust_running_rules(run.simulation());
  const std::vector<std::string> warnings =
      request.form == Form::settings
          ? save_scene(Account::of_settings(run.simulation()), request.file, passing)
          : save_run(run, request.file, passing);
  // The running scene's own file may just have been replaced, which is no edit.
  if (request.form != Form::snapshot) bench_.editing.live().take_as_read();
  note_recent(request.file);
  bench_.messages.tell("Saved " + request.file.string());
  for (const std::string& warning : warnings) bench_.messages.insist(warning);
  if (request.form == Form::scene && !run.is_replayable())
    bench_.messages.insist(
        "The rules were edited during this run, so the scene has its settings but no take.");
}

}  // namespace myxo
