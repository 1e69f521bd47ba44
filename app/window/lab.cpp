#include "app/window/lab.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "base/text.hpp"
#include "sim/agents/live_rules.hpp"
#include "sim/scene_source.hpp"
#include "sim/studio/checkpoints.hpp"
#include "sim/studio/run.hpp"
#include "sim/studio/score.hpp"

namespace myxo {
namespace {

// The seconds of a frame that steps may take. A GPU aims at 60 frames a second, and a CPU at 15 or more.
constexpr double budget_on_gpu = 0.012;
constexpr double budget_on_cpu = 0.025;

// For checkpoints: a gigabyte, or an eighth of the computer's memory if that is less.
std::uint64_t memory_for_rewinding() {
  return std::min<std::uint64_t>(1'000'000'000, sysconf(_SC_PHYS_PAGES) / 8 * sysconf(_SC_PAGESIZE));
}

}  // namespace

Lab::Lab(Device& device, const Scene& scene, Messages& messages)
    : device_(device),
      messages_(messages),
      run_(std::make_unique<Run>(device, scene)),
      budget_(device.info().is_cpu ? budget_on_cpu : budget_on_gpu) {
  adopt(scene);
}

Lab::~Lab() = default;

Simulation& Lab::simulation() {
  return run_->simulation();
}

Scene Lab::take_requested_scene() {
  return std::exchange(requested_scene_, std::nullopt).value();
}

void Lab::open(const Scene& scene) {
  run_ = std::make_unique<Run>(device_, scene);
  adopt(scene);
}

// An edit of the take or the timeline makes another run, which is followed as far as this one has come.
void Lab::reopen(const Scene& scene) {
  if (fingerprint_of_score(SceneSource(scene)) == run_->score().fingerprint) {
    run_->adopt(reopen_simulation(device_, scene, simulation()));
    return adopt(scene);
  }
  const double reached = moment();
  open(scene);
  head_for(reached);
}

void Lab::adopt(const Scene& scene) {
  run_->checkpoints().allow(memory_for_rewinding());
  run_->set_directing(directing_);
  scene_name_ = scene.name;
  refusal_.reset();
  tried_.reset();
  destination_.reset();
  lap_.reset();
  budget_.forget();
  hurries_ = false;
  ++revision_;
  tell_warnings();
}

void Lab::tell_warnings() {
  const std::vector<std::string> warnings = simulation().warnings();
  if (warnings.size() == 1) messages_.tell(warnings.front());
  if (warnings.size() > 1) {
    messages_.tell(fmt::format("{}\n`myxo check` lists all {} warnings.", warnings.front(), warnings.size()));
  }
}

void Lab::set(const std::string& name, const std::string& text) {
  if (refused_text(name)) messages_.dismiss(refusal_->message);
  if (parameters().at(name).effect == Effect::live && !settle()) return;
  const Parameters before = parameters();
  const bool accepted = messages_.attempt([&] {
    parameters().set_from_text(name, text);
    const Effect effect = parameters().at(name).effect;
    if (effect == Effect::restart || needs_restart(before, parameters())) {
      restart();
    } else if (effect == Effect::live) {
      act([&] { run_->act({Change{name, parameters().at(name).value}}); });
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
  if (!edit([&] { restart(); })) take_back_untried_changes();
  tried_.reset();
}

void Lab::restart() {
  run_->reset();
  tried_.reset();
  destination_.reset();
  lap_.reset();
}

void Lab::new_seed() {
  // Six digits are few enough to note down.
  std::random_device entropy;
  set("seed", std::to_string(std::uniform_int_distribution(100'000, 999'999)(entropy)));
}

bool Lab::edit(const std::function<void()>& work) {
  ++revision_;
  budget_.forget();
  haste_.forget();
  return messages_.attempt(work);
}

void Lab::act(const std::function<void()>& work) {
  const std::vector<Action>& actions = run_->score().take.actions;
  const auto later =
      actions.end() - std::ranges::upper_bound(actions, simulation().steps_done(), {}, &Action::step);
  work();
  if (later > 0) messages_.tell("The run goes another way from here, so what was done later is gone.");
}

bool Lab::draw(const Stroke& stroke, bool goes_on) {
  return settle() && edit([&] { act([&] { run_->act({Drag{stroke, goes_on}}); }); });
}

void Lab::stamp(const std::string& pattern, glm::dvec2 place) {
  if (settle()) edit([&] { act([&] { run_->stamp(pattern, place); }); });
}

void Lab::press(std::size_t button) {
  const Press press{lower_case(simulation().buttons().at(button))};
  if (settle() && !edit([&] { act([&] { run_->act({press}); }); })) playing_ = false;
}

// Otherwise a change that the simulation cannot follow would make every later step fail too.
void Lab::take_back_untried_changes() {
  if (!tried_) return;
  for (const Parameter& old : tried_->all()) {
    if (old.effect != Effect::live || !run_->is_by_hand(old.name) ||
        old.value == parameters().at(old.name).value)
      continue;
    if (messages_.attempt([&] { run_->act({Change{old.name, old.value}}); }))
      messages_.tell(fmt::format("{} is back at {}.", old.name, to_text(old.value)));
  }
}

}  // namespace myxo
