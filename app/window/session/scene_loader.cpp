#include "app/window/session/scene_loader.hpp"

#include <utility>

#include "sim/scene/scene_source.hpp"
#include "studio/reopening.hpp"
#include "studio/script/script.hpp"

namespace myxo {

Scene SceneLoader::take_request() {
  return std::exchange(requested_, std::nullopt).value();
}

void SceneLoader::open(const Scene& scene) {
  history_.open([&] {
    scene_.replace_run(std::make_unique<Run>(device_, scene));
    attached_fingerprint_.reset();
    finish_loading(scene);
  });
}

void SceneLoader::reload(const Scene& scene) {
  Run& run = scene_.run();
  if (fingerprint_of_script(SceneSource(scene)) != attached_fingerprint_.value_or(run.script().fingerprint)) {
    // An edit of the take or the timeline makes a different run, which is replayed to the same position.
    const double position = playback_.position();
    open(scene);
    history_.clear();
    return playback_.start_seek(position);
  }

  // An edit of the rules ends the take, and may leave keyframes without their parameter.
  UnsavedChanges& unsaved = scene_.unsaved();
  if (run.is_replayable() && (unsaved.strokes || unsaved.keys)) scene_.save_before_discarding_take();
  const Parameters before = scene_.parameters();
  if (attached_parameters_) scene_.parameters() = parameters_against_files();
  try {
    run.replace_simulation(reopen_simulation(device_, scene, scene_.simulation()));
  } catch (const std::exception&) {
    if (attached_parameters_) scene_.parameters() = before;
    throw;
  }
  if (run.is_replayable()) unsaved.strokes = false;
  finish_loading(scene);
  history_.clear();
}

void SceneLoader::attach_to(const Scene& scene) {
  // A simulation has no world until it is reset, so this costs very little memory.
  const std::unique_ptr<Simulation> in_files = make_simulation(device_, scene);
  attached_fingerprint_ = fingerprint_of_script(in_files->source());
  attached_parameters_ = in_files->parameters();
}

Parameters SceneLoader::parameters_against_files() const {
  if (!attached_parameters_) return scene_.parameters();
  Parameters table = *attached_parameters_;
  std::vector<KeptValue> values = values_to_keep(scene_.parameters());
  for (KeptValue& kept : values) {
    if (const Parameter* in_files = table.find(kept.name))
      kept.in_old_file = to_text(in_files->default_value);
  }
  keep_values(table, values);
  return table;
}

void SceneLoader::finish_loading(const Scene& scene) {
  attached_parameters_.reset();
  playback_.note_new_simulation();
  editor_.forget_refusal();
  scene_.adopt_simulation(scene.name);
}

}  // namespace myxo
