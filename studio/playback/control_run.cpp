#include "studio/playback/control_run.hpp"

#include <chrono>

namespace myxo {

ControlRun::ControlRun(const Device& device, std::unique_ptr<Simulation> simulation)
    : player_(std::move(simulation)), checkpoints_(device) {
  checkpoints_.allow(250'000'000);
}

void ControlRun::restart_with(const Parameters& values) {
  checkpoints_.clear();
  actions_seen_ = 0;
  player_.script() = {};
  player_.restart_with(values);
}

void ControlRun::follow(const Take& take, std::uint64_t step) {
  Take& own = player_.take();
  if (own.patterns.size() != take.patterns.size()) own.patterns = take.patterns;
  for (; actions_seen_ < take.actions.size(); ++actions_seen_) {
    const Action& action = take.actions[actions_seen_];
    if (std::holds_alternative<Change>(action.what)) continue;
    own.actions.push_back(action);
    checkpoints_.drop_if([&](const Checkpoint& checkpoint) { return checkpoint.step > action.step; });
  }
  if (step < now()) {
    if (const Checkpoint* checkpoint = checkpoints_.latest(step)) {
      player_.prepare_for(checkpoint->step, checkpoint->actions_done);
      checkpoints_.restore(*checkpoint, simulation());
    } else {
      player_.go_to_first_step();
    }
  }
  player_.catch_up();
}

void ControlRun::step(std::uint64_t count) {
  const auto began = std::chrono::steady_clock::now();
  // The two worlds keep in step, so a halt does not stop this one unless it is final.
  player_.take().last_step = now() + count;
  player_.play_until(now() + count);
  checkpoints_.add_work(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  if (checkpoints_.is_due()) checkpoints_.add(simulation(), player_.actions_done());
}

}  // namespace myxo
