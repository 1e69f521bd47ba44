#pragma once

#include <toml++/toml.h>

#include "sim/scene/scene_file.hpp"

// What the readers of a scene's TOML share.
namespace myxo {

// The size limit, in bytes, of a file of rules, and of a scene file without its take.
inline constexpr std::uint64_t largest_text = 250'000;

// Refuses a text that is not TOML, or that is past a scene's limits.
toml::table parse_toml(const SceneText& source);

// toml++ sorts keys by name, but they should be shown in the order that the author wrote them.
std::vector<std::pair<const toml::key*, const toml::node*>> in_written_order(const toml::table& table);

// Keys are put in lower case, except the names under [params].
std::vector<Setting> settings_of(const SceneText& source);

}  // namespace myxo
