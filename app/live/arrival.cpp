#include "app/live/arrival.hpp"

#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "studio/saving/packed_scene.hpp"

namespace myxo {

void Arrival::receive(const Scene& scene) {
  turn_away();
  scene_ = is_packed(scene) ? unpack(scene, unpacked_folder()) : scene;
  watch_ = SceneWatch(*scene_);
  examine();
}

void Arrival::examine() {
  trial_.cancel();
  is_on_trial_ = false;
  is_approved_ = watch_.problem() || watch_.rules() == nullptr || is_trusted(*watch_.rules());
}

void Arrival::turn_away() {
  trial_.cancel();
  scene_.reset();
}

void Arrival::approve() {
  scene_->snapshot.empty() ? trust(*watch_.rules()) : trust_anywhere(*watch_.rules());
  is_approved_ = true;
}

std::optional<Arrival::Admitted> Arrival::admit() {
  if (!scene_ || !is_approved_) return std::nullopt;
  // An answer or a trial holds only for the text that it was about.
  if (watch_.look()) examine();
  if (!is_approved_) return std::nullopt;
  try {
    if (watch_.problem()) throw Error(*watch_.problem());
    const SceneText* rules = watch_.rules();
    if (rules != nullptr && !rules->built_in && (scene_->snapshot.empty() || !is_built_in_text(*rules))) {
      if (!std::exchange(is_on_trial_, true)) trial_.start(*scene_, rules->file, {});
      if (!trial_.has_passed()) return std::nullopt;
    }
  } catch (const std::exception&) {
    turn_away();
    throw;
  }
  Admitted admitted{*scene_, watch_};
  turn_away();
  return admitted;
}

}  // namespace myxo
