#include "studio/playback/rewinder.hpp"

#include <algorithm>

namespace myxo {
namespace {

// Several backups may be held at once, outside the checkpoints' own budget.
constexpr std::uint64_t largest_backed_up_state = 64'000'000;

// Up to this step the two runs are sure to be the same.
std::uint64_t first_difference(const RunRecord& one, const RunRecord& other) {
  const Take& first = one.script.take;
  const Take& second = other.script.take;
  const bool start_alike = std::ranges::equal(
      one.initial_parameters.all(), other.initial_parameters.all(),
      [](const Parameter& a, const Parameter& b) { return a.effect == Effect::view || a.value == b.value; });
  if (!start_alike || !one.leads_from_start || !other.leads_from_start || !one.script.timeline.empty() ||
      !other.script.timeline.empty())
    return 0;
  const auto [own, theirs] =
      std::ranges::mismatch(first.actions, second.actions, [](const Action& a, const Action& b) {
        return a.step == b.step && a.what == b.what && !std::holds_alternative<Stamping>(a.what);
      });
  return std::min(own != first.actions.end() ? own->step : UINT64_MAX,
                  theirs != second.actions.end() ? theirs->step : UINT64_MAX);
}

}  // namespace

void Rewinder::checkpoint_if_due() {
  if (player_.simulation().damage() == Damage::unfinished_step) return;
  // After an edit of the rules, the run can go back only as far as its first checkpoint.
  const bool is_needed =
      !player_.record().leads_from_start && checkpoints_.all().empty() && checkpoints_.is_cheap();
  if (is_needed || checkpoints_.is_due()) checkpoints_.add(player_.simulation(), player_.actions_done());
}

std::uint64_t Rewinder::earliest_step() const {
  if (player_.record().leads_from_start) return player_.take().first_step;
  return checkpoints_.all().empty() ? player_.now() : checkpoints_.all().front().step;
}

void Rewinder::seek_towards(std::uint64_t step) {
  step = std::max(step, earliest_step());
  const Checkpoint* nearest = checkpoints_.latest(step);
  const bool is_unfinished = player_.simulation().damage() == Damage::unfinished_step &&
                             (player_.record().leads_from_start || nearest != nullptr);
  if (step < player_.now() || is_unfinished || (nearest != nullptr && nearest->step > player_.now()))
    go_back_to(nearest);
}

void Rewinder::go_back_to(const Checkpoint* checkpoint) {
  view_.record_changes();
  if (checkpoint == nullptr) {
    player_.go_to_first_step();
  } else {
    player_.prepare_for(checkpoint->step, checkpoint->actions_done);
    checkpoints_.restore(*checkpoint, player_.simulation());
  }
  view_.show_present();
  player_.catch_up();
}

std::shared_ptr<const RunBackup> Rewinder::back_up() {
  view_.record_changes();
  checkpoint_if_due();
  const auto backup = std::make_shared<RunBackup>(RunBackup{player_.record()});
  const Checkpoint* latest = checkpoints_.latest(player_.take().last_step);
  if (latest != nullptr && latest->state.bytes() <= largest_backed_up_state) backup->checkpoint = *latest;
  return backup->record.leads_from_start || backup->checkpoint ? backup : nullptr;
}

void Rewinder::restore(const RunBackup& backup) {
  view_.record_changes();
  const RunRecord present = player_.record();
  const Parameters values = player_.simulation().parameters();
  const ScriptPlayer::Position position = player_.position();
  const std::set<std::string> view_overrides = view_.overrides();
  const double playhead = view_.playhead();
  try {
    player_.replace_record(backup.record, backup.record.initial_parameters, {});
    view_.set_overrides({});
    view_.show_at(static_cast<double>(backup.record.script.take.first_step));
    go_back_to(backup.checkpoint ? &*backup.checkpoint : nullptr);
  } catch (const Error&) {
    // The device may no longer have room for the earlier world. The present world is then unchanged.
    player_.replace_record(present, values, position);
    view_.set_overrides(view_overrides);
    view_.show_at(playhead);
    throw;
  }
  checkpoints_.clear();
  checkpoint_if_due();
  mark_changed_from(first_difference(present, backup.record));
}

}  // namespace myxo
