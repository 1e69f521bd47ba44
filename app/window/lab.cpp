#include "app/window/lab.hpp"

#include <random>
#include <utility>

namespace myxo {
namespace {

// The seconds of a frame that steps may take. A GPU aims at 60 frames a second, and a CPU at 15 or more.
constexpr double budget_on_gpu = 0.012;
constexpr double budget_on_cpu = 0.025;

}  // namespace

Lab::Lab(Device& device, const Scene& scene, Messages& messages)
    : device_(device),
      messages_(messages),
      simulation_(open_simulation(device, scene)),
      scene_name_(scene.name),
      budget_(device.info().is_cpu ? budget_on_cpu : budget_on_gpu) {}

void Lab::open_requested() {
  const std::optional<std::string> name = std::exchange(requested_scene_, std::nullopt);
  if (!name) return;
  messages_.attempt([&] {
    simulation_ = open_simulation(device_, {.name = *name});
    scene_name_ = *name;
    budget_.forget();
    ++revision_;
  });
}

void Lab::set(const std::string& name, const std::string& text) {
  const Parameters before = parameters();
  const bool accepted = messages_.attempt([&] {
    parameters().set_from_text(name, text);
    if (parameters().at(name).effect == Effect::restart) {
      simulation_->reset();
      budget_.forget();
    }
    ++revision_;
  });
  if (!accepted) parameters() = before;
}

void Lab::reset() {
  if (messages_.attempt([&] { simulation_->reset(); })) ++revision_;
}

void Lab::new_seed() {
  // Six digits are few enough to note down.
  std::random_device entropy;
  set("seed", std::to_string(std::uniform_int_distribution(100'000, 999'999)(entropy)));
}

bool Lab::draw(const Stroke& stroke) {
  ++revision_;
  return messages_.attempt([&] { simulation_->draw(stroke); });
}

void Lab::step_once() {
  playing_ = false;
  step(1);
}

std::uint64_t Lab::advance() {
  if (!playing_) return 0;
  const std::uint64_t count = budget_.steps_due(parameters().get<double>("view.speed"));
  if (count == 0) return 0;
  const double start = now();
  playing_ = step(count);
  budget_.learn(count, now() - start);
  return count;
}

bool Lab::step(std::uint64_t count) {
  ++revision_;
  return messages_.attempt([&] { simulation_->step(count); });
}

}  // namespace myxo
