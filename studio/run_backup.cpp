// Bringing back a take that a reset, or acting after a rewind, has dropped.

#include "studio/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

// Several backups may be held at once, outside the checkpoints' own budget.
constexpr std::uint64_t largest_backed_up_state = 64'000'000;

}  // namespace

struct RunBackup {
  Script script;
  Parameters initial_parameters;
  bool is_replayable = true;
  std::optional<Checkpoint> checkpoint;  // It spares replaying the take from its start.
};

std::shared_ptr<const RunBackup> Run::back_up() {
  record_view();
  checkpoint_if_due();
  const auto backup = std::make_shared<RunBackup>(RunBackup{*script_, initial_parameters_, replayable_});
  const Checkpoint* latest = checkpoints_->latest(script_->take.last_step);
  if (latest != nullptr && latest->state.bytes() <= largest_backed_up_state) backup->checkpoint = *latest;
  return replayable_ || backup->checkpoint ? backup : nullptr;
}

void Run::restore(const RunBackup& backup) {
  record_view();
  const RunBackup present{*script_, initial_parameters_, replayable_};
  const Parameters values = simulation_->parameters();
  const std::set<std::string> set_by_hand = by_hand_;
  const std::size_t done = actions_done_;
  const double shown = playhead_;
  const auto take_up = [&](const RunBackup& other, const Parameters& parameters, double playhead) {
    *script_ = other.script;
    initial_parameters_ = other.initial_parameters;
    replayable_ = other.is_replayable;
    simulation_->parameters() = parameters;
    wind_clock();
    place_view(playhead);
  };
  try {
    by_hand_.clear();
    take_up(backup, backup.initial_parameters, static_cast<double>(backup.script.take.first_step));
    go_back_to(backup.checkpoint ? &*backup.checkpoint : nullptr);
  } catch (const Error&) {
    // The device may no longer have room for the earlier world, and then the present one still stands.
    by_hand_ = set_by_hand;
    actions_done_ = done;
    take_up(present, values, shown);
    throw;
  }
  checkpoints_->clear();
  checkpoint_if_due();
  parting_ = 0;
}

}  // namespace myxo
