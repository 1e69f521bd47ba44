#include "app/window/session/open_scene.hpp"

#include <algorithm>

#include "compute/host_memory.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/playback/checkpoints.hpp"

namespace myxo {
namespace {

std::uint64_t memory_for_checkpoints() {
  return std::min<std::uint64_t>(1'000'000'000, physical_memory() / 8);
}

}  // namespace

OpenScene::OpenScene(Device& device, const Scene& scene, Messages& messages)
    : messages_(messages), run_(std::make_unique<Run>(device, scene)), warnings_(messages) {
  adopt_simulation(scene.name);
  for (const std::string& warning : ineffective_settings(*run_, scene, Results::numbers_and_pictures))
    warnings_.show(warning);
}

bool OpenScene::attempt_change(const std::function<void()>& work) {
  note_change();
  return messages_.attempt(work);
}

void OpenScene::set_timeline_open(bool open) {
  run_->record_view();
  is_timeline_open_ = open;
  run_->set_timeline_mode(open);
}

void OpenScene::save_before_discarding_take() {
  try {
    save_before_discarding_(Discard::take);
  } catch (const std::exception& error) {
    messages_.warn(error.what());
  }
}

void OpenScene::replace_run(std::unique_ptr<Run> run) {
  if (unsaved_.any()) save_before_discarding_(Discard::scene);
  run_ = std::move(run);
  unsaved_ = {};
  ++open_count_;
  // The errors were about the old scene, or about a file that was refused.
  messages_.dismiss_errors();
}

void OpenScene::show_new_warnings() {
  warnings_.show_new(simulation().warnings());
  warnings_.show_printed(simulation().take_printed());
}

void OpenScene::adopt_simulation(const std::string& scene_name) {
  run_->checkpoints().allow(memory_for_checkpoints());
  run_->set_timeline_mode(is_timeline_open_);
  name_ = scene_name;
  note_change();
  warnings_.clear();
  show_new_warnings();
}

}  // namespace myxo
