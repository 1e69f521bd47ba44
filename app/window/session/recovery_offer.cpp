#include "app/window/session/recovery_offer.hpp"

#include <algorithm>
#include <utility>

#include "app/live/autosave_folder.hpp"

namespace myxo {
namespace {

RecoveryInfo::Ending ending_of(const RecoverableRun& run) {
  return run.info.ending;
}

}  // namespace

// Only the newest run is offered, so that closing the card does not bring up one older run after another.
void RecoveryOffer::offer_for_scene(const std::string& origin) {
  const std::vector<RecoverableRun> runs = recoverable_runs();
  const auto own = std::ranges::find(runs, origin, [](const RecoverableRun& run) { return run.info.origin; });
  if (own != runs.end() && ending_of(*own) != RecoveryInfo::Ending::set_aside) run_ = *own;
}

void RecoveryOffer::offer_at_launch(const std::string& origin) {
  const std::vector<RecoverableRun> runs = recoverable_runs();
  const auto crashed = std::ranges::find(runs, RecoveryInfo::Ending::crash, ending_of);
  if (!runs.empty() && ending_of(runs.front()) == RecoveryInfo::Ending::quit) {
    run_ = runs.front();
  } else if (crashed != runs.end()) {
    run_ = *crashed;
  } else {
    offer_for_scene(origin);
  }
}

void RecoveryOffer::answer(bool restores) {
  const RecoverableRun run = std::exchange(run_, std::nullopt).value();
  restores ? restore(run) : AutosaveFolder(run.folder()).remove();
}

void RecoveryOffer::dismiss() {
  std::optional<RecoverableRun> run = std::exchange(run_, std::nullopt);
  if (!run || ending_of(*run) == RecoveryInfo::Ending::crash) return;
  run->info.ending = RecoveryInfo::Ending::set_aside;
  // Another window may have restored it meanwhile.
  if (AutosaveFolder(run->folder()).is_locked()) messages_.attempt([&] { run->info.write(run->folder()); });
}

void RecoveryOffer::restore(const RecoverableRun& run) {
  playback_.set_playing(false);
  loader_.request({.name = run.file});
}

}  // namespace myxo
