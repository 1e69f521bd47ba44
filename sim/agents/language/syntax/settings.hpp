#pragma once

#include "sim/kinds.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo::agents {

// Reads a .model file and all that it uses, and gives their declarations as the settings of a scene. So a
// TOML scene can extend a model just as it extends another scene. Throws an Error that has every mistake in
// their syntax.
ModelContents read_model_settings(const SceneText& file, const ModelFormat::Loader& load);

}  // namespace myxo::agents
