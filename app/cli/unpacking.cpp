#include "app/cli/unpacking.hpp"

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/saving/packed_scene.hpp"

namespace myxo {
namespace {

bool needs_consent(const Scene& scene) {
  return first_untrusted(SceneSource(scene).texts()) != nullptr;
}

}  // namespace

std::unique_ptr<TemporaryFolder> unpack_for_command(Scene& scene, bool trusts) {
  if (!is_packed(scene)) return nullptr;
  auto folder = std::make_unique<TemporaryFolder>();
  scene = unpack(scene, folder->path());
  if (!trusts && needs_consent(scene)) {
    throw Error::input({scene.snapshot}, "brings rules of its own, and rule code is a program",
                       "Add --trust if you trust where it came from. The window shows the rules and asks.");
  }
  return folder;
}

void unpack_for_window(WindowOptions& options, bool trusts, const std::string& meanwhile) {
  if (!is_packed(options.scene)) return;
  options.scene = unpack(options.scene, unpacked_folder());
  if (!trusts && needs_consent(options.scene)) options.next_scene = std::exchange(options.scene, {meanwhile});
}

}  // namespace myxo
