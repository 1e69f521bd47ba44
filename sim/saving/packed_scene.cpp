#include "sim/saving/packed_scene.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/saving/saved_scene.hpp"
#include "sim/saving/snapshot.hpp"
#include "sim/saving/snapshot_file.hpp"

namespace myxo {
namespace {

constexpr const char* toml_name = "scene.toml";

bool is_screenshot(const Path& file) {
  return extension_of(file) == ".png" && !has_snapshot_signature(file);
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && name.size() < 200 && is_name_character(name.front()) &&
         std::ranges::all_of(name, [](char it) { return is_name_character(it) || it == '.' || it == '-'; });
}

// Returns false if the folder holds other contents under one of the names, as it does after an edit.
bool fills(const Path& folder, const std::map<std::string, std::string>& files) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) throw Error::failure(fmt::format("cannot make {}: {}", folder.string(), problem.message()));
  return std::ranges::all_of(files, [&](const auto& entry) {
    const auto& [name, bytes] = entry;
    if (std::filesystem::exists(folder / name))
      return std::filesystem::file_size(folder / name) == bytes.size() &&
             read_bytes(folder / name, bytes.size()) == bytes;
    write_file(folder / name, bytes);
    return true;
  });
}

}  // namespace

bool is_packed(const Scene& scene) {
  const std::string extension = extension_of(scene.name);
  return !scene.pasted && (extension == ".myxo" || extension == ".png" || has_snapshot_signature(scene.name));
}

bool has_state(const Scene& scene) {
  return !scene.snapshot.empty() && !is_screenshot(scene.snapshot);
}

Scene unpack(Scene scene, const Path& parent) {
  const Path file = scene.name;
  PackedScene packed = is_screenshot(file) ? read_screenshot_scene(file) : read_snapshot_scene(file);
  packed.files[toml_name] = std::move(packed.toml);
  std::size_t hash = 0;
  for (const auto& [name, bytes] : packed.files) {
    if (!is_plain_name(name)) throw Error::input({file}, "is damaged: a file in it has no plain name");
    hash = (31 * hash) + std::hash<std::string>{}(bytes);
  }
  const std::string stem = file.stem();
  Path folder;
  do {
    folder = parent / fmt::format("{}-{:08x}", first_bytes(stem, 100), static_cast<std::uint32_t>(hash++));
  } while (!fills(folder, packed.files));
  scene.snapshot = file;
  scene.name = folder / toml_name;
  return scene;
}

}  // namespace myxo
