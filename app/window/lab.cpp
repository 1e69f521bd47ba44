#include "app/window/lab.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "app/window/wording.hpp"
#include "base/text.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/checkpoints.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/reopening.hpp"
#include "studio/script/script.hpp"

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
  for (const std::string& warning : ineffective_settings(*run_, scene, Results::numbers_and_pictures))
    messages_.warn(warning_messages_.emplace_back(warning));
}

Lab::~Lab() = default;

Simulation& Lab::simulation() {
  return run_->simulation();
}

Scene Lab::take_requested_scene() {
  return std::exchange(requested_scene_, std::nullopt).value();
}

void Lab::open(const Scene& scene) {
  auto fresh = std::make_unique<Run>(device_, scene);
  if (unsaved_.any()) keep_work_(Loss::scene);
  run_ = std::move(fresh);
  unsaved_ = {};
  attached_fingerprint_.reset();
  ++openings_;
  // They were about the scene that has gone, or about a file that was refused.
  messages_.dismiss_errors();
  adopt(scene);
}

// An edit of the take or the timeline makes another run, which is followed as far as this one has come.
void Lab::reopen(const Scene& scene) {
  if (fingerprint_of_script(SceneSource(scene)) ==
      attached_fingerprint_.value_or(run_->script().fingerprint)) {
    // An edit ends the take, and may leave keys without their parameter.
    if (run_->is_replayable() && (unsaved_.strokes || unsaved_.keys)) keep_dropped_work();
    const Parameters own = parameters();
    if (attached_parameters_) parameters() = parameters_against_files();
    try {
      run_->replace_simulation(reopen_simulation(device_, scene, simulation()));
    } catch (const std::exception&) {
      if (attached_parameters_) parameters() = own;
      throw;
    }
    if (run_->is_replayable()) unsaved_.strokes = false;
    return adopt(scene);
  }
  const double reached = moment();
  open(scene);
  head_for(reached);
}

void Lab::attach_to(const Scene& scene) {
  // A simulation has no world until it is reset, so this costs no memory to speak of.
  const std::unique_ptr<Simulation> in_files = make_simulation(device_, scene);
  attached_fingerprint_ = fingerprint_of_script(in_files->source());
  attached_parameters_ = in_files->parameters();
}

Parameters Lab::parameters_against_files() {
  if (!attached_parameters_) return parameters();
  Parameters table = *attached_parameters_;
  std::vector<KeptValue> values = values_to_keep(parameters());
  for (KeptValue& kept : values) {
    if (const Parameter* in_files = table.find(kept.name))
      kept.in_old_file = to_text(in_files->default_value);
  }
  keep_values(table, values);
  return table;
}

void Lab::adopt(const Scene& scene) {
  attached_parameters_.reset();
  clear_fault();
  run_->checkpoints().allow(memory_for_rewinding());
  run_->set_timeline_mode(directing_);
  scene_name_ = scene.name;
  refusal_.reset();
  tried_.reset();
  destination_.reset();
  lap_.reset();
  budget_.forget();
  hurries_ = false;
  dropped_.clear();
  ++revision_;
  for (const std::string& text : std::exchange(warning_messages_, {})) messages_.dismiss(text);
  warnings_told_.clear();
  tell_warnings();
}

// Those that come together share a message, so that they do not push one another out of sight.
void Lab::tell_warnings() {
  std::vector<std::string> warnings = simulation().warnings();
  std::erase_if(warnings, [&](const std::string& warning) { return !warnings_told_.insert(warning).second; });
  if (warnings.empty()) return;
  messages_.warn(warning_messages_.emplace_back(join(warnings, "\n")));
}

void Lab::set(const std::string& name, const std::string& text) {
  if (refused_text(name)) messages_.dismiss(refusal_->message);
  if (parameters().at(name).effect == Effect::live && !settle()) return;
  const Parameters before = parameters();
  const bool accepted = messages_.attempt([&] {
    // A backup needs the run as it was, so the change is tried on a copy first.
    Parameters after = before;
    after.set_from_text(name, text);
    const auto change = [&] { parameters() = after; };
    const Parameter& changed = after.at(name);
    if (changed.effect == Effect::restart || needs_restart(before, after)) {
      restart(change);
    } else if (changed.effect == Effect::live) {
      act([&] {
        change();
        run_->act({Change{name, changed.value}});
      });
      if (!tried_) tried_ = before;
    } else {
      change();
    }
    if (changed.effect != Effect::view) budget_.forget();
    if (const std::string reason = why_no_effect(*run_, changed, after, Results::numbers_and_pictures);
        !reason.empty())
      messages_.tell(fmt::format("{} has no effect, as {}.", label_of(changed), reason));
    unsaved_.settings = true;
    if (changed.effect == Effect::view) ++edits_;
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
  if (!edit([&] { restart([] {}); })) take_back_untried_changes();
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
  haste_.forget();
  return messages_.attempt(work);
}

bool Lab::draw(const Stroke& stroke, bool goes_on) {
  const bool drawn = settle() && edit([&] { act([&] { run_->act({Drag{stroke, goes_on}}); }); });
  unsaved_.strokes |= drawn;
  return drawn;
}

void Lab::stamp(const std::string& pattern, glm::dvec2 place) {
  unsaved_.strokes |= settle() && edit([&] { act([&] { run_->stamp(pattern, place); }); });
}

void Lab::press(std::size_t button) {
  const Press press{lower_case(simulation().buttons().at(button))};
  if (settle()) {
    edit([&] {
      clear_fault();
      if (!attempt_rules([&] { act([&] { run_->act({press}); }); })) playing_ = false;
    });
  }
  undo_unfinished_step();
}

// Otherwise a change that the simulation cannot follow would make every later step fail too.
void Lab::take_back_untried_changes() {
  if (!tried_) return;
  for (const Parameter& old : tried_->all()) {
    if (old.effect != Effect::live || !run_->is_overridden(old.name) ||
        old.value == parameters().at(old.name).value)
      continue;
    if (messages_.attempt([&] { run_->act({Change{old.name, old.value}}); }))
      messages_.tell(fmt::format("{} is back at {}.", label_of(old), readable_value(old.value)));
  }
}

}  // namespace myxo
