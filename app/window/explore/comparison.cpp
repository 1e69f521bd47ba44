#include "app/window/explore/comparison.hpp"

#include "app/window/explore/world_copy.hpp"
#include "app/window/toolkit/timing.hpp"
#include "studio/reopening.hpp"

namespace myxo {
namespace {

bool is_shared_by_both_sides(const std::string& name) {
  return name == "seed" || name == "view.speed" || name == "view.fit" || name == "view.follow" ||
         is_camera_parameter(name);
}

}  // namespace

void Comparison::set_open(bool open) {
  control_.reset();
  OpenScene& scene = session_.scene;
  source_ = &scene.simulation().source();
  open_count_ = scene.open_count();
  if (open && scene.messages().attempt(
                  [&] { control_.emplace(device_, copy_simulation(device_, scene.simulation())); }))
    hold_present_values();
}

void Comparison::hold_present_values() {
  hold(session_.scene.parameters());
}

void Comparison::hold_default_values() {
  Parameters values = session_.scene.parameters();
  session_.scene.messages().attempt([&] {
    for (const Parameter& parameter : values.all()) {
      if (parameter.in_force && !is_shared_by_both_sides(parameter.name))
        values.set(parameter.name, parameter.default_value);
    }
    hold(values);
  });
}

void Comparison::swap_sides() {
  const Parameters present = session_.scene.parameters();
  RunEditor::Settings settings;
  for (const std::string& name : differences()) {
    const Parameter& held = held_values_.at(name);
    if (held.in_force || held.alternative.empty()) settings.emplace_back(name, to_text(held.value));
  }
  if (!session_.editor.set_all(settings, "Swap sides", RunEditor::Restart::always)) return;
  held_values_ = present;
  restart_held_world();
}

void Comparison::hold(Parameters values) {
  held_values_ = std::move(values);
  const Run& run = session_.scene.run();
  const Take& take = run.script().take;
  if (take.last_step > take.first_step || !take.actions.empty() || !run.is_replayable())
    session_.editor.set_all({}, "Compare", RunEditor::Restart::always);
  restart_held_world();
}

void Comparison::restart_held_world() {
  problem_.clear();
  rewrite_count_ = session_.history.rewrite_count();
  revision_ = 0;
  budget_.forget();
  held_values_.set("seed", session_.scene.parameters().at("seed").value);
  attempt([&] { control_->restart_with(held_values_); });
}

bool Comparison::advance() {
  OpenScene& scene = session_.scene;
  if (is_open() && open_count_ != scene.open_count()) control_.reset();
  if (is_open() && source_ != &scene.simulation().source()) {
    // The rules have been edited. The held values carry over to them, as the scene's own have.
    Parameters values = scene.parameters();
    keep_values(values, values_to_keep(held_values_));
    set_open(true);
    if (is_open()) hold(values);
  }
  if (!is_open()) return false;
  if (rewrite_count_ != session_.history.rewrite_count()) restart_held_world();
  const bool has_changed = std::exchange(revision_, scene.revision()) != scene.revision();
  if (!problem_.empty() || (!has_changed && !is_catching_up())) return false;

  const std::uint64_t goal = scene.simulation().steps_done();
  attempt([&] {
    control_->follow(scene.run().script().take, goal);
    budget_.spend(static_cast<double>(goal - std::min(goal, control_->now())), [&](std::uint64_t count) {
      const double began = now();
      control_->step(count);
      return now() - began;
    });
  });
  is_catching_up_ = control_->now() < goal && !has_halted();
  return true;
}

std::vector<std::string> Comparison::differences() {
  std::vector<std::string> names;
  for (const Parameter& present : session_.scene.parameters().all()) {
    const Parameter* other = held_values_.find(present.name);
    if (other == nullptr || is_shared_by_both_sides(present.name) || (!present.in_force && !other->in_force))
      continue;
    if (present.value != other->value ||
        (present.in_force != other->in_force && !present.alternative.empty()))
      names.push_back(present.name);
  }
  return names;
}

void Comparison::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    problem_ = error.without_place();
  }
}

}  // namespace myxo
