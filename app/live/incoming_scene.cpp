#include "app/live/incoming_scene.hpp"

#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "studio/saving/packed_scene.hpp"

namespace myxo {

void IncomingScene::receive(const Scene& scene) {
  cancel();
  scene_ = is_packed(scene) ? unpack(scene, unpacked_folder()) : scene;
  watcher_ = SceneWatcher(*scene_);
  check_trust();
}

void IncomingScene::check_trust() {
  trial_.cancel();
  is_on_trial_ = false;
  is_approved_ = watcher_.problem() || watcher_.rules() == nullptr || is_trusted(*watcher_.rules());
}

void IncomingScene::cancel() {
  trial_.cancel();
  scene_.reset();
}

void IncomingScene::approve() {
  scene_->snapshot.empty() ? trust(*watcher_.rules()) : trust_anywhere(*watcher_.rules());
  is_approved_ = true;
}

std::optional<IncomingScene::Ready> IncomingScene::take_if_ready() {
  if (!scene_ || !is_approved_) return std::nullopt;
  // The user's approval and a trial apply only to the text that they were about.
  if (watcher_.poll()) check_trust();
  if (!is_approved_) return std::nullopt;
  try {
    if (watcher_.problem()) throw Error(*watcher_.problem());
    const SceneText* rules = watcher_.rules();
    if (rules != nullptr && !rules->built_in && (scene_->snapshot.empty() || !is_built_in_text(*rules))) {
      if (!std::exchange(is_on_trial_, true)) trial_.start(*scene_, rules->file, {});
      if (!trial_.has_passed()) return std::nullopt;
    }
  } catch (const std::exception&) {
    cancel();
    throw;
  }
  Ready ready{*scene_, watcher_};
  cancel();
  return ready;
}

}  // namespace myxo
