#pragma once

#include <string>
#include <vector>

#include "app/window/widgets/gallery_entry.hpp"
#include "render/recorder.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// The user's own presets. Each is a folder in the data folder, with an ordinary scene file and a thumbnail.

inline constexpr const char* presets_tab = "Yours";

// Saves the present settings under this name, beside any earlier preset that has it. `frame` becomes the
// thumbnail. Returns the scene's file.
Path save_preset(const Simulation& simulation, const std::string& name, Size size, Pixels frame);
// Moves it to the data folder's "removed-presets", and returns its folder there.
Path remove_preset(const Path& scene);

// The built-in scenes, group by group.
std::vector<GalleryEntry> built_in_entries();
// The presets, grouped by the scene that they were made from. One that cannot be read is listed all the same,
// and says why when it is opened.
std::vector<GalleryEntry> preset_entries();

}  // namespace myxo
