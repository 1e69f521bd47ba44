#include "app/window/session/rule_faults.hpp"

#include "app/window/toolkit/formatting.hpp"
#include "studio/script/script.hpp"

namespace myxo {

void RuleFaults::clear() {
  if (fault_) scene_.messages().dismiss(fault_->what());
  fault_.reset();
}

bool RuleFaults::attempt(const std::function<void()>& work) {
  return scene_.messages().attempt([&] {
    try {
      work();
    } catch (const Error& error) {
      clear();
      fault_ = error;
      fault_step_ = scene_.simulation().steps_done();
      throw;
    }
  });
}

bool RuleFaults::attempt_steps(std::uint64_t count) {
  const bool stepped = attempt([&] { scene_.run().step(count); });
  // Undoing an unfinished step repeats the steps before it, and their success says nothing about the fault.
  if (stepped && scene_.simulation().steps_done() > fault_step_) clear();
  if (!stepped) revert_untested_changes();
  forget_untested_changes();
  return stepped;
}

void RuleFaults::note_untested_change(const Parameters& before) {
  if (!tested_) tested_ = before;
}

void RuleFaults::revert_untested_changes() {
  if (!tested_) return;
  for (const Parameter& old : tested_->all()) {
    if (old.effect != Effect::live || !scene_.run().is_overridden(old.name) ||
        old.value == scene_.parameters().at(old.name).value)
      continue;
    if (scene_.messages().attempt([&] { scene_.run().act({Change{old.name, old.value}}); }))
      scene_.messages().tell(fmt::format("{} is back at {}.", label_of(old), readable_value(old.value)));
  }
}

}  // namespace myxo
