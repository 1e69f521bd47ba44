#include "studio/saving/saved_scene.hpp"

#include <algorithm>

#include "sim/scene/scene_source.hpp"
#include "studio/run.hpp"
#include "studio/saving/png_text.hpp"
#include "studio/saving/snapshot.hpp"
#include "studio/saving/snapshot_file.hpp"

namespace myxo {
namespace {

constexpr std::string_view scene_keyword = "Myxo scene";
constexpr std::string_view file_keyword = "Myxo file ";
constexpr std::string_view bytes_keyword = "Myxo bytes ";
constexpr std::size_t longest_chunk = 4'000'000;

Path full_path(const Path& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file));
}

// Returns the file's path relative to the folder, or an empty path if it lies outside.
Path path_within(const Path& folder, const Path& file) {
  const Path relative = full_path(file).lexically_relative(full_path(folder));
  return relative.empty() || *relative.begin() == ".." ? Path() : relative;
}

// Returns the name of the copy. An identical copy from an earlier save is reused.
std::string copy_beside(const Path& toml, const NamedFile& file) {
  const std::string bytes = file.read();
  const Path copy = first_name(toml.parent_path() / toml.stem(), "-" + file.name, [&](const Path& name) {
    std::error_code ignored;
    return is_free(name) || (std::filesystem::file_size(name, ignored) == bytes.size() &&
                             read_bytes(name, bytes.size()) == bytes);
  });
  if (is_free(copy)) write_file(copy, bytes);
  return copy.filename();
}

// The scene comes first, and then the files that it names.
std::vector<PngText> png_texts_of(const RunDescription& description) {
  std::vector<PngText> texts(1);
  const std::string toml = scene_text(description, BuiltIns::extend, [&](const NamedFile& file) {
    if (std::string text = file.is_text ? file.read() : ""; file.is_text && text.size() <= longest_chunk) {
      texts.push_back({fmt::format("{}{}", file_keyword, file.name), std::move(text)});
      return file.name;
    }
    if (const std::string bytes = file.is_held ? file.read() : "";
        file.is_held && 2 * bytes.size() <= longest_chunk) {
      texts.push_back({fmt::format("{}{}", bytes_keyword, file.name), bytes_as_hex(bytes)});
      return file.name;
    }
    return file.path.empty() ? std::string() : full_path(file.path).string();
  });
  texts.front() = {std::string(scene_keyword), toml};
  return texts;
}

}  // namespace

void check_save(const Path& file) {
  std::error_code ignored;
  // A pipe is not tried, since closing it would signal the end of the data to its reader.
  if (std::filesystem::is_other(file, ignored)) return;
  if (extension_of(file) != ".myxo" && extension_of(file) != ".toml")
    throw Error::input({file}, "a snapshot's name ends in .myxo, and a scene's in .toml");
  const OutputFile trial(file);
}

std::vector<std::string> save_run(Run& run, const Path& file, const std::vector<Path>& temporary_folders) {
  run.record_view();
  if (extension_of(file) == ".toml") return save_scene(RunDescription::of(run), file, temporary_folders);
  const Snapshot snapshot(RunDescription::of(run));
  snapshot.write(file, [&](StateWriter& writer) { run.simulation().save(writer); });
  return snapshot.warnings();
}

std::vector<std::string> save_scene(const RunDescription& description, const Path& toml,
                                    std::vector<Path> temporary_folders) {
  OutputFile output(toml);
  // A command removes what it has unpacked when it ends.
  const Scene& scene = description.simulation.source().scene;
  if (!scene.snapshot.empty()) temporary_folders.push_back(Path(scene.name).parent_path());
  output.write(scene_text(description, BuiltIns::extend, [&](const NamedFile& file) {
    const auto holds_it = [&](const Path& folder) { return !path_within(folder, file.path).empty(); };
    if (file.path.empty() || file.is_held || std::ranges::any_of(temporary_folders, holds_it))
      return copy_beside(toml, file);
    // A file in the scene's own folder gets a relative path, so that the folder can be moved.
    const Path near = path_within(std::filesystem::absolute(toml).parent_path(), file.path);
    return (near.empty() ? full_path(file.path) : near).string();
  }));
  output.finish();
  return missing_load_warnings(description);
}

void embed_scene_in_png(const Simulation& simulation, const Path& png) {
  add_png_texts(png, png_texts_of(RunDescription::of_settings(simulation)));
}

void embed_scene_in_png(Run& run, const Path& png) {
  const Timeline& timeline = run.script().timeline;
  if (!timeline.music && timeline.titles.empty()) return embed_scene_in_png(run.simulation(), png);
  run.record_view();
  const std::vector<PngText> texts = png_texts_of(RunDescription::of(run));
  if (texts.front().text.size() > longest_chunk) return embed_scene_in_png(run.simulation(), png);
  add_png_texts(png, texts);
}

PackedScene read_screenshot_scene(const Path& png) {
  PackedScene scene;
  for (auto& [keyword, text] : read_png_texts(png)) {
    if (keyword == scene_keyword) {
      scene.toml = std::move(text);
    } else if (keyword.starts_with(file_keyword)) {
      scene.files[keyword.substr(file_keyword.size())] = std::move(text);
    } else if (keyword.starts_with(bytes_keyword)) {
      scene.files[keyword.substr(bytes_keyword.size())] = bytes_from_hex(text, {png});
    }
  }
  if (scene.toml.empty()) {
    throw Error::input(
        {png}, "this picture carries no scene",
        "Myxo's screenshots do, until another program saves them. --load puts a picture into a world.");
  }
  return scene;
}

}  // namespace myxo
