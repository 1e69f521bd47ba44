#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// The files that a scene is read from, and the kind of world that they make.
struct SceneSource {
  explicit SceneSource(Scene opened, SceneReading reading = {});

  // The files that an edit of the scene may change.
  std::vector<SceneText> texts() const;

  // For a kind with a ProgramFormat: the program file that the scene is, or that it names.
  const std::string& program_file() const { return program_file_.file; }
  std::string read_program() const;

  // Fills `scene_texts`, `model_texts` and `program`, so that a run can be saved with the text that it runs
  // even if the files change later.
  void keep_texts();
  // All three of those, as `keep_texts` found them.
  std::vector<SceneText> kept_texts() const;

  Scene scene;
  const WorldKind* kind = nullptr;
  std::optional<SceneFile> file;  // Empty if a pattern or a program was opened by itself.
  std::vector<SceneText> scene_texts;
  std::vector<SceneText>
      model_texts;  // The model file that the scene is or extends, and then those that it uses.
  std::optional<SceneText> program;  // The scene's .cl rules, or its program file.

 private:
  // Returns nothing for a program that is binary, or too long to have been written by hand.
  std::optional<SceneText> editable_program() const;

  SceneText program_file_;  // Its `text` stays empty.
  std::vector<SceneText> unsaved_;
};

}  // namespace myxo
