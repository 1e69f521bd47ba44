#include "app/window/explore/variations.hpp"

#include "app/window/toolkit/timing.hpp"

namespace myxo {
namespace {

// The seconds of a frame that all the worlds' steps may take. Painting so many pictures needs the rest.
constexpr double steps_budget_on_gpu = 0.008;
constexpr double steps_budget_on_cpu = 0.025;

}  // namespace

Variations::Variations(Device& device, Session& session, bool interop)
    : device_(device),
      session_(session),
      interop_(interop),
      budget_(device.info().is_cpu ? steps_budget_on_cpu : steps_budget_on_gpu) {
  // These are marked as restarting so that a slider applies its value only when it is let go.
  settings_.add({.name = "spread",
                 .value = 0.3,
                 .low = 0.02,
                 .high = 1,
                 .help = "How far the variations stray from their parent.",
                 .effect = Effect::restart});
  settings_.add({"side", std::int64_t{device.info().is_cpu ? 2 : 3}, 2, 4, "", Effect::restart});
}

void Variations::set_open(bool open) {
  variants_.clear();
  ancestors_.clear();
  session_.playback.forget_step_times();
  if (!open) return;
  source_ = &session_.scene.simulation().source();
  start({{}});
  session_.playback.set_playing(true);
}

std::uint64_t Variations::advance() {
  OpenScene& scene = session_.scene;
  if (is_open() && source_ != &scene.simulation().source()) set_open(true);
  if (!is_open()) return 0;
  if (rewrite_count_ != session_.history.rewrite_count()) start(present_generation());
  if (std::exchange(revision_, scene.revision()) != scene.revision()) {
    for (Variant& variant : variants_) variant.follow(scene.parameters());
  }
  if (!session_.playback.is_playing()) return 0;
  return budget_.spend(scene.parameters().get<double>("view.speed"), [&](std::uint64_t count) {
    const double began = now();
    for (Variant& variant : variants_) variant.step(count);
    return now() - began;
  });
}

void Variations::breed(std::size_t variant) {
  ancestors_.push_back(present_generation());
  start({variants_.at(variant).mutations()});
}

void Variations::go_back() {
  if (ancestors_.empty()) return;
  start(ancestors_.back());
  ancestors_.pop_back();
}

void Variations::adopt(std::size_t variant) {
  const Mutations mutations = variants_.at(variant).mutations();
  // The small worlds give up their memory before the large one is set up.
  set_open(false);
  if (!mutations.empty())
    session_.editor.set_all({mutations.begin(), mutations.end()}, "Variation", RunEditor::Restart::always);
}

void Variations::set(const std::string& name, const std::string& text) {
  if (!session_.scene.messages().attempt([&] { settings_.set_from_text(name, text); }) || !is_open()) return;
  name == "side" ? start(present_generation()) : breed(0);
}

void Variations::toggle_lock(const std::string& name) {
  if (locked_.erase(name) == 0) locked_.insert(name);
  if (is_open()) start({variants_.front().mutations()});
}

std::vector<Mutations> Variations::present_generation() const {
  std::vector<Mutations> generation(variants_.size());
  std::ranges::transform(variants_, generation.begin(), &Variant::mutations);
  return generation;
}

void Variations::start(std::vector<Mutations> generation) {
  OpenScene& scene = session_.scene;
  const auto count = static_cast<std::size_t>(side()) * side();
  const bool has_started = scene.messages().attempt([&] {
    Parameters parent = scene.parameters();
    for (const auto& [name, text] : generation.front()) parent.set_from_text(name, text);
    while (generation.size() < count) {
      Mutations child = mutate(parent, locked_, settings_.get<double>("spread"), random_);
      child.insert(generation.front().begin(), generation.front().end());
      generation.push_back(std::move(child));
    }
    while (variants_.size() > count) variants_.pop_back();
    while (variants_.size() < count) variants_.emplace_back(device_, scene.simulation(), interop_);
    for (std::size_t i = 0; i < count; ++i) variants_[i].start(scene.parameters(), generation[i]);
  });
  if (!has_started) variants_.clear();
  revision_ = scene.revision();
  rewrite_count_ = session_.history.rewrite_count();
  budget_.forget();
}

}  // namespace myxo
