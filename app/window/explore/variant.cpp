#include "app/window/explore/variant.hpp"

#include <cmath>

#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr double most_cells_on_gpu = 640 * 400;
constexpr double most_cells_on_cpu = 256 * 160;

}  // namespace

Parameters with_smaller_world(Parameters parameters, double most_cells) {
  const Parameter* setting = parameters.find("world.size");
  if (setting == nullptr) return parameters;
  const Size size = std::get<Size>(setting->value);
  const double share = most_cells / size.width / size.rows();
  if (share >= 1) return parameters;
  parameters.set("world.size", size.scaled_to(share));
  for (const Parameter& parameter : parameters.all()) {
    if (parameter.in_force && parameter.alternative.ends_with(".density"))
      parameters.set(parameter.name, std::ceil(share * parameters.number(parameter.name)));
  }
  return parameters;
}

Variant::Variant(Device& device, const Simulation& original, bool interop)
    : simulation_(copy_simulation(device, original)),
      picture_(device, interop),
      most_cells_(device.info().is_cpu ? most_cells_on_cpu : most_cells_on_gpu) {}

void Variant::start(const Parameters& original, Mutations mutations) {
  mutations_ = std::move(mutations);
  values_.reset();
  follow(original);
}

void Variant::follow(const Parameters& original) {
  if (!problem_.empty()) values_.reset();
  problem_.clear();
  attempt([&] {
    Parameters values = original;
    for (const auto& [name, text] : mutations_) values.set_from_text(name, text);
    const bool restarts = !values_ || needs_restart(*values_, values);
    values_ = values;
    simulation_->parameters() = with_smaller_world(values, most_cells_);
    picture_.note_change();
    if (!restarts) return simulation_->step(0);
    try {
      simulation_->reset();
    } catch (const Error&) {
      // What the scene loads, such as a pattern or an array, may need the world at its own size.
      most_cells_ = HUGE_VAL;
      simulation_->parameters() = values;
      simulation_->reset();
    }
  });
}

void Variant::step(std::uint64_t count) {
  if (!problem_.empty() || (simulation_->halted() && simulation_->halts_for_good())) return;
  picture_.note_change();
  attempt([&] { simulation_->step(count); });
}

unsigned Variant::paint(const Camera& camera, Size size, double seconds) {
  if (problem_.empty()) attempt([&] { picture_.paint(*simulation_, camera, size, seconds); });
  return picture_.texture();
}

void Variant::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    problem_ = error.without_place();
  }
}

}  // namespace myxo
