#include "app/window/lab.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "sim/agents/live_rules.hpp"

namespace myxo {
namespace {

// The seconds of a frame that steps may take. A GPU aims at 60 frames a second, and a CPU at 15 or more.
constexpr double budget_on_gpu = 0.012;
constexpr double budget_on_cpu = 0.025;

bool needs_restart(const Parameters& before, const Parameters& after) {
  return !std::ranges::equal(before.all(), after.all(), [](const Parameter& old, const Parameter& changed) {
    return old.effect != Effect::restart || old.value == changed.value;
  });
}

}  // namespace

Lab::Lab(Device& device, const Scene& scene, Messages& messages)
    : device_(device),
      messages_(messages),
      simulation_(open_simulation(device, scene)),
      scene_name_(scene.name),
      budget_(device.info().is_cpu ? budget_on_cpu : budget_on_gpu) {
  tell_warnings();
}

Scene Lab::take_requested_scene() {
  return std::exchange(requested_scene_, std::nullopt).value();
}

void Lab::open(const Scene& scene) {
  adopt(open_simulation(device_, scene), scene);
}

void Lab::reopen(const Scene& scene) {
  adopt(reopen_simulation(device_, scene, *simulation_), scene);
}

void Lab::adopt(std::unique_ptr<Simulation> simulation, const Scene& scene) {
  simulation_ = std::move(simulation);
  scene_name_ = scene.name;
  refusal_.reset();
  tried_.reset();
  budget_.forget();
  hurries_ = false;
  ++revision_;
  tell_warnings();
}

void Lab::tell_warnings() {
  const std::vector<std::string> warnings = simulation_->warnings();
  if (warnings.size() == 1) messages_.tell(warnings.front());
  if (warnings.size() > 1) {
    messages_.tell(fmt::format("{}\n`myxo check` lists all {} warnings.", warnings.front(), warnings.size()));
  }
}

void Lab::set(const std::string& name, const std::string& text) {
  if (refused_text(name)) messages_.dismiss(refusal_->message);
  const Parameters before = parameters();
  const bool accepted = messages_.attempt([&] {
    parameters().set_from_text(name, text);
    const Effect effect = parameters().at(name).effect;
    if (effect == Effect::restart || needs_restart(before, parameters())) {
      simulation_->reset();
      tried_.reset();
    } else if (effect == Effect::live) {
      // This gives the simulation the chance to refuse at once, even while it is paused.
      simulation_->step(0);
      if (!tried_) tried_ = before;
    }
    if (effect != Effect::view) budget_.forget();
    ++revision_;
  });
  if (accepted) return;
  parameters() = before;
  refusal_ = {name, text, messages_.all().back().text};
}

std::optional<std::string> Lab::refused_text(const std::string& name) const {
  const bool stands = refusal_ && refusal_->name == name &&
                      std::ranges::count(messages_.all(), refusal_->message, &Message::text) > 0;
  return stands ? std::optional(refusal_->text) : std::nullopt;
}

void Lab::reset() {
  if (!edit([&] { simulation_->reset(); })) take_back_untried_changes();
  tried_.reset();
}

void Lab::new_seed() {
  // Six digits are few enough to note down.
  std::random_device entropy;
  set("seed", std::to_string(std::uniform_int_distribution(100'000, 999'999)(entropy)));
}

bool Lab::edit(const std::function<void()>& work) {
  ++revision_;
  budget_.forget();
  return messages_.attempt(work);
}

void Lab::press(std::size_t button) {
  if (!edit([&] { simulation_->press(button); })) playing_ = false;
}

void Lab::set_playing(bool playing) {
  playing_ = playing;
  hurries_ = false;
}

void Lab::hurry() {
  if (simulation_->can_halt()) playing_ = hurries_ = true;
}

void Lab::step_back() {
  if (!simulation_->can_step_back()) return;
  playing_ = false;
  edit([&] { simulation_->step_back(); });
}

void Lab::step_once() {
  playing_ = false;
  step(1);
}

std::uint64_t Lab::advance() {
  if (!playing_) return 0;
  const double speed = hurries_ ? parameters().at("view.speed").high : parameters().get<double>("view.speed");
  return budget_.spend(speed, [&](std::uint64_t count) {
    const double start = now();
    playing_ = step(count);
    return playing_ ? std::optional(now() - start) : std::nullopt;
  });
}

// Returns whether the run may go on.
bool Lab::step(std::uint64_t count) {
  ++revision_;
  const bool stepped = messages_.attempt([&] { simulation_->step(count); });
  if (!stepped) take_back_untried_changes();
  tried_.reset();
  const bool halted = stepped && simulation_->halted();
  if (halted) {
    messages_.tell(fmt::format("The rules halted the run at step {}.{}", simulation_->steps_done(),
                               simulation_->halts_for_good() ? "" : " Play goes on from there."));
  }
  return stepped && !halted;
}

// Otherwise a change that the simulation cannot follow would make every later step fail too.
void Lab::take_back_untried_changes() {
  if (!tried_) return;
  for (const Parameter& old : tried_->all()) {
    if (old.effect != Effect::live || old.value == parameters().at(old.name).value) continue;
    parameters().set(old.name, old.value);
    messages_.tell(fmt::format("{} is back at {}.", old.name, to_text(old.value)));
  }
}

}  // namespace myxo
