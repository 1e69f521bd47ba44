#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene/scene_file.hpp"

// Turns what a scene or `--load` says of words and pictures into the parameters of picture_parameters.hpp.
namespace myxo {

// Sets each picture.N.source that the file gives, whose path is relative to that file.
void take_picture_sources(SceneFile& file, Parameters& parameters);

// Gives words and pictures among `loads` to picture parameters, and returns the loads that are left. A
// picture for one of the `stretched` parts is left, as it fills the whole world. Each load replaces whatever
// its part started from before.
std::vector<Override> place_loads(std::vector<Override> loads, const std::vector<std::string>& stretched,
                                  Parameters& parameters);

// Whether the scene's own values hold this load, because `place_loads` took it.
bool is_placed_load(const Parameters& parameters, const std::string& part, const std::string& source);

}  // namespace myxo
