#include "studio/saving/packed_scene.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/files/picture.hpp"
#include "studio/saving/saved_scene.hpp"
#include "studio/saving/snapshot.hpp"
#include "studio/saving/snapshot_file.hpp"

namespace myxo {
namespace {

constexpr const char* toml_name = "scene.toml";
constexpr std::chrono::days time_unpacked{30};
constexpr std::uint64_t largest_pruned_file = 100'000'000;

bool is_screenshot(const Path& file) {
  return extension_of(file) == ".png" && !has_snapshot_signature(file);
}

std::size_t hash_of(const std::map<std::string, std::string>& files) {
  std::size_t hash = 0;
  for (const auto& [name, bytes] : files) hash = (31 * hash) + std::hash<std::string>{}(bytes);
  return hash;
}

std::string suffix_for(std::size_t hash) {
  return fmt::format("-{:08x}", static_cast<std::uint32_t>(hash));
}

// A folder's name ends in the hash of what was unpacked into it. An unreadable folder counts as changed.
bool is_unchanged(const Path& folder) {
  try {
    std::map<std::string, std::string> files;
    for (const Path& file : std::filesystem::directory_iterator(folder))
      files[file.filename()] = read_bytes(file, largest_pruned_file);
    return files.contains(toml_name) && folder.string().ends_with(suffix_for(hash_of(files)));
  } catch (const std::runtime_error&) {
    return false;
  }
}

// Returns false if the folder holds other contents under one of the names, as it does after an edit.
bool write_missing_files(const Path& folder, const std::map<std::string, std::string>& files) {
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

bool is_plain_name(const std::string& name) {
  return !name.empty() && name.size() < 200 && is_name_character(name.front()) &&
         std::ranges::all_of(name, [](char it) { return is_name_character(it) || it == '.' || it == '-'; });
}

bool is_packed(const Scene& scene) {
  const std::string extension = extension_of(scene.name);
  return !scene.pasted && (extension == ".myxo" || extension == ".png" || has_snapshot_signature(scene.name));
}

bool is_bare_picture(const Path& file) {
  if (!is_picture_file(file) || has_snapshot_signature(file)) return false;
  try {
    if (is_screenshot(file)) read_screenshot_scene(file);
    return !is_screenshot(file);
  } catch (const Error&) {
    // If the file is damaged, reading it as a picture says so.
    return true;
  }
}

Scene unpack(Scene scene, const Path& parent) {
  const Path file = scene.name;
  PackedScene packed = is_screenshot(file) ? read_screenshot_scene(file) : read_snapshot_scene(file);
  packed.files[toml_name] = std::move(packed.toml);
  for (const auto& [name, bytes] : packed.files) {
    if (!is_plain_name(name)) throw Error::input({file}, "is damaged: a file in it has no plain name");
  }
  std::size_t hash = hash_of(packed.files);
  const std::string stem = file.stem();
  Path folder;
  do {
    folder = parent / fmt::format("{}{}", first_bytes(stem, 100), suffix_for(hash++));
  } while (!write_missing_files(folder, packed.files));
  std::error_code ignored;
  std::filesystem::last_write_time(folder, std::filesystem::file_time_type::clock::now(), ignored);
  scene.snapshot = file;
  scene.has_state = !is_screenshot(file);
  scene.name = folder / toml_name;
  return scene;
}

void prune_unpacked(const Path& parent) {
  const auto long_ago = std::filesystem::file_time_type::clock::now() - time_unpacked;
  std::error_code ignored;
  for (const Path& folder : std::filesystem::directory_iterator(parent, ignored)) {
    if (std::filesystem::last_write_time(folder, ignored) < long_ago && is_unchanged(folder))
      std::filesystem::remove_all(folder, ignored);
  }
}

}  // namespace myxo
