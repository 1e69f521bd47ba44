#include "app/window/keeper.hpp"

#include <algorithm>
#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "app/window/workbench.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/run.hpp"
#include "studio/saving/packed_scene.hpp"
#include "studio/saving/saved_scene.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr double seconds_to_first_autosave = 5;
constexpr double seconds_between_autosaves = 20;

using Ending = RunNote::Ending;

}  // namespace

void Keeper::begin() {
  recent_ = Preferences::read().recent;
  prune_unpacked(unpacked_folder());
  prune_kept_runs();
  saved_revision_ = bench_.lab.revision();
  bench_.lab.before_losing_work([this](Lab::Loss loss) { keep_before(loss); });
  follow();
  make_offer(true);
  mention_spare_copy();
}

// The editor announces those of the scene that is open.
void Keeper::mention_spare_copy() {
  const std::vector<SpareCopy> spares = spare_copies();
  const auto is_of_latest = [&](const Draft& draft) { return spares.front().is_for(draft.saved); };
  if (spares.empty() || std::ranges::any_of(bench_.editing.live().drafts().all(), is_of_latest)) return;
  bench_.messages.tell(fmt::format("Your unsaved changes to {} can be restored from the folder button.",
                                   spares.front().name()));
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
  try {
    if (bench_.lab.unsaved().any()) {
      keep(Ending::quit);
      std::fputs("myxo: your unsaved work is kept, and the next window will offer it\n", stderr);
    }
    autosave_.discard();
    if (restored_) restored_->remove();
  } catch (const std::exception& error) {
    // The last autosave stays, for whatever it is worth.
    std::fprintf(stderr, "myxo: %s\n", error.what());
  }
  Preferences::change([&](Preferences& preferences) {
    preferences.ui_scale = bench_.gui.chosen_scale();
    // A window that follows the display's scale is enlarged by it when it opens.
    preferences.size = bench_.shell.size_to_reopen(!preferences.ui_scale);
  });
}

void Keeper::keep_after_error() {
  if (bench_.lab.unsaved().any()) bench_.messages.attempt([&] { keep(Ending::crash); });
}

void Keeper::note_arrival() {
  const Scene& scene = bench_.lab.simulation().source().scene;
  const bool is_another_run = std::exchange(openings_, bench_.lab.openings()) != bench_.lab.openings();
  // An edit of a snapshot's rules reopens the files that were unpacked from it.
  if (scene.snapshot.empty() && scene.name.starts_with(unpacked_folder().string())) return;
  const std::string& opened = scene.snapshot.empty() ? scene.name : scene.snapshot;
  if (std::exchange(opened_, opened) == opened && !is_another_run) return;

  offer_.reset();
  if (is_another_run && restored_ && restored_->path() != Path(opened).parent_path())
    std::exchange(restored_, nullptr)->remove();
  if (is_autosave(opened)) {
    take_up_restored(Path(opened).parent_path());
    if (scene.snapshot.empty())
      bench_.lab.go_to(static_cast<double>(bench_.lab.run().script().take.last_step));
    return;
  }
  const bool is_file = !scene.pasted && !is_built_in(opened);
  origin_ = is_file ? std::filesystem::absolute(opened).lexically_normal().string() : opened;
  if (is_file) note_recent(opened);
  if (is_another_run && !scene.pasted) make_offer(false);
}

void Keeper::take_up_restored(const Path& folder) {
  if (!restored_ || restored_->path() != folder) restored_ = std::make_unique<AutosaveFolder>(folder);
  const RunNote note = RunNote::read(folder);
  origin_ = note.origin.empty() ? opened_ : note.origin;
  bench_.lab.unsaved() = note.handwork;
  if (!bench_.editing.attach_to(note.origin, note.digest) && extension_of(note.origin) == ".toml") {
    bench_.messages.tell(
        fmt::format("This run has a copy of {} as it was then. To edit the file itself, open it again.",
                    Path(note.origin).filename().string()));
  }
}

void Keeper::make_offer(bool is_first) {
  const std::vector<KeptRun> runs = kept_runs();
  const auto ending_of = [](const KeptRun& run) { return run.note.ending; };
  // Only the latest is offered, so that closing the card does not bring up one older run after another.
  const auto crashed = std::ranges::find(runs, Ending::crash, ending_of);
  const auto own = std::ranges::find(runs, origin_, [](const KeptRun& run) { return run.note.origin; });
  if (is_first && !runs.empty() && ending_of(runs.front()) == Ending::quit) {
    offer_ = runs.front();
  } else if (is_first && crashed != runs.end()) {
    offer_ = *crashed;
  } else if (own != runs.end() && ending_of(*own) != Ending::set_aside) {
    offer_ = *own;
  }
}

RunNote Keeper::note_of_run(Ending ending) const {
  return {origin_, bench_.lab.simulation().title(),      bench_.lab.unsaved(),
          ending,  bench_.lab.simulation().steps_done(), bench_.editing.live().digest()};
}

void Keeper::keep(Ending ending) {
  try {
    Run& run = bench_.lab.run();
    run.record_view();
    trust_running_rules(run.simulation());
    autosave_.keep(run.simulation(), RunDescription::of(run), note_of_run(ending));
  } catch (const std::exception& error) {
    // The kept run that this one came from has no successor, so it stays.
    restored_.reset();
    throw Error::failure(fmt::format("your unsaved work could not be kept: {}", error.what()));
  }
}

void Keeper::keep_before(Lab::Loss loss) {
  if (loss == Lab::Loss::take) return keep(Ending::set_aside);
  try {
    keep(Ending::left);
    const RunNote note = note_of_run(Ending::left);
    bench_.messages.tell(fmt::format("Your {} in \u201c{}\u201d can be restored from the folder button.",
                                     note.contents(), note.title));
  } catch (const Error& error) {
    // A disk that stays full must not hold the user in one scene for ever.
    if (!std::exchange(has_refused_to_leave_, true))
      throw Error::failure(error.what(),
                           "Save it elsewhere, or open the other scene again to leave it behind.");
  }
  has_refused_to_leave_ = false;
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
    autosave_.save(bench_.lab.simulation(), RunDescription::of(bench_.lab.run()), note_of_run(Ending::crash));
  } catch (const std::exception& error) {
    // A full disk is reported once, and not again at every try.
    if (!std::exchange(autosave_has_failed_, true))
      bench_.messages.attempt(
          [&] { throw Error::failure(fmt::format("the autosave failed: {}", error.what())); });
  }
}

void Keeper::answer_offer(bool restores) {
  const KeptRun run = std::exchange(offer_, std::nullopt).value();
  restores ? restore(run) : AutosaveFolder(run.folder()).remove();
}

void Keeper::restore(const KeptRun& run) {
  bench_.lab.set_playing(false);
  bench_.lab.request_scene({.name = run.file});
}

void Keeper::dismiss() {
  question_.reset();
  std::optional<KeptRun> run = std::exchange(offer_, std::nullopt);
  if (!run || run->note.ending == Ending::crash) return;
  run->note.ending = Ending::set_aside;
  // Another window may have restored it meanwhile.
  if (AutosaveFolder(run->folder()).is_locked())
    bench_.messages.attempt([&] { run->note.write(run->folder()); });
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
          ? save_scene(RunDescription::of_settings(run.simulation()), request.file, passing)
          : save_run(run, request.file, passing);
  // The running scene's own file may just have been replaced, which is no edit.
  if (request.form != Form::snapshot) bench_.editing.live().take_as_read();
  note_recent(request.file);
  // Saved settings hold no drawing and no keys, and a saved scene has no take once the rules have been
  // edited.
  Handwork& unsaved = bench_.lab.unsaved();
  unsaved.settings = false;
  unsaved.rules = false;
  if (request.form != Form::settings) unsaved.keys = false;
  if (request.form == Form::snapshot || (request.form == Form::scene && run.is_replayable()))
    unsaved.strokes = false;
  bench_.messages.confirm("Saved " + request.file.string());
  for (const std::string& warning : warnings) bench_.messages.warn(warning);
  if (request.form == Form::scene && !run.is_replayable())
    bench_.messages.warn(
        "What you drew is not in the saved scene, because this run can no longer be replayed, as happens "
        "when its rules are edited. The scene has the rules and the settings. To keep the world as it is, "
        "save a snapshot.");
}

}  // namespace myxo
