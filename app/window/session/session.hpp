#pragma once

#include "app/window/session/keyframe_editor.hpp"
#include "app/window/session/scene_loader.hpp"

namespace myxo {

// One world and the classes that work on it, each of which uses only those above it. It needs no window.
struct Session {
  Session(Device& device, const Scene& first_scene, Messages& messages)
      : scene(device, first_scene, messages),
        playback(device, scene, faults),
        loader(device, scene, playback, history, editor) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  OpenScene scene;
  RuleFaults faults{scene};
  Playback playback;
  UndoHistory history{scene, playback};
  RunEditor editor{scene, faults, playback, history};
  KeyframeEditor keyframes{scene, playback, history};
  SceneLoader loader;
};

}  // namespace myxo
