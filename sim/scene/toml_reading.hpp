#pragma once

#include <toml++/toml.h>

#include "sim/scene/scene_file.hpp"

// What the readers of a scene's TOML share.
namespace myxo {

// Of a scene file besides its take, and of a file of rules.
inline constexpr std::uint64_t largest_text = 250'000;

// Refuses a text that is not TOML, or that is past a scene's limits.
toml::table parse_toml(const SceneText& source);

// The library sorts keys by name, and a model's own order is the one to show.
std::vector<std::pair<const toml::key*, const toml::node*>> in_written_order(const toml::table& table);

// Its keys are in lower case, but for the names under [params].
std::vector<Setting> settings_of(const SceneText& source);

}  // namespace myxo
