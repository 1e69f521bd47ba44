#include "app/live/live_scene.hpp"

#include <algorithm>

#include "app/live/data_folder.hpp"

namespace myxo {
namespace {

constexpr double longest_rest = 0.15;

}  // namespace

LiveScene::LiveScene(Device& device, const Scene& scene, SceneWatch watch)
    : trial_(device), is_short_of_cores_(device.info().is_cpu && device.info().compute_units < 4) {
  follow(scene, std::move(watch));
}

void LiveScene::follow(const Scene& scene, SceneWatch watch) {
  // What --set gave lives on among the parameters' values, and must not outvote a later edit of the file.
  scene_ = {.name = scene.name, .loads = scene.loads};
  watch_ = std::move(watch);
  trial_.cancel();
  stage_ = Stage::settled;
  problem_.reset();
  drafts_.follow(watch_.texts(), scene_.name);
}

std::string LiveScene::digest() const {
  if (!has_rules() || is_trying() || problem_ || !scene_.loads.empty() || is_temporary_copy(scene_.name))
    return {};
  return digest_of_texts(watch_.texts());
}

void LiveScene::apply() {
  // Another editor may have saved since the last look.
  read_files();
  if (!drafts_.is_modified() && !problem_) return;
  if (const std::optional<Path> copy = drafts_.save()) move_to(*copy);
  stage_ = Stage::changed;
}

void LiveScene::save_as(const Path& toml) {
  drafts_.save_as(toml);
  move_to(toml);
  stage_ = Stage::changed;
}

void LiveScene::move_to(const Path& toml) {
  scene_.name = toml;
  watch_.move_to({drafts_.all().front().saved, drafts_.all().back().saved});
  drafts_.follow(watch_.texts(), scene_.name);
}

double LiveScene::rest_after(double frame_seconds) const {
  return is_trying() && is_short_of_cores_ ? std::min(2 * frame_seconds, longest_rest) : 0;
}

void LiveScene::take_as_read() {
  const std::vector<SceneText> before = watch_.texts();
  const Stage stage = stage_;
  // A change to the rules is another editor's.
  if (read_files() && (!has_rules() || watch_.texts().back() == before.back())) stage_ = stage;
}

bool LiveScene::read_files() {
  if (!watch_.look()) return false;
  stage_ = Stage::changed;
  drafts_.follow(watch_.texts(), scene_.name);
  return true;
}

bool LiveScene::look(const std::function<Parameters()>& present,
                     const std::function<void(const Scene&)>& take_over) {
  // This comes just before the verdict, so that what takes over is the text that was tried.
  read_files();
  if (stage_ == Stage::settled) {
    // The last trial's process may have been slow to end, and is not left as a zombie.
    trial_.cancel();
    return false;
  }
  try {
    if (stage_ == Stage::changed) {
      trial_.cancel();
      problem_.reset();
      if (watch_.problem()) throw Error(*watch_.problem());
      if (has_rules()) {
        trial_.start(scene_, watch_.rules()->file, present());
        stage_ = Stage::on_trial;
        return true;
      }
    } else if (!trial_.has_passed()) {
      return false;
    }
    take_over(scene_);
  } catch (const Error& error) {
    problem_ = error;
  } catch (const std::exception& error) {
    problem_ = Error::failure(error.what());
  }
  stage_ = Stage::settled;
  return true;
}

}  // namespace myxo
