#include "studio/saving/snapshot.hpp"

#include "base/text.hpp"
#include "studio/saving/snapshot_file.hpp"

namespace myxo {
namespace {

constexpr std::uint64_t most_entries = 100'000;
constexpr std::uint64_t longest_entry = 100'000;
constexpr std::uint64_t most_file_bytes = 8'000'000'000;
constexpr std::uint64_t most_loaded_bytes = 4'000'000'000;

void restore_values(StateReader& reader, Parameters& parameters, const Path& folder) {
  for (std::uint64_t left = reader.get_number("values", most_entries); left > 0; --left) {
    const auto name = reader.get<std::string>("value.name", 1, longest_entry);
    auto text = reader.get<std::string>("value.text", 0, longest_entry);
    if (std::holds_alternative<Picture>(parameters.at(name, reader.place()).value) && !text.empty())
      text = folder / Path(text).filename();
    parameters.set_from_text(name, text, reader.place());
  }
}

}  // namespace

Snapshot::Snapshot(const RunDescription& description) {
  try {
    collect(description);
  } catch (const Error&) {
    // If the take is too long for a scene file, the world is saved without it.
    files_.clear();
    collect(RunDescription::of_settings(description.simulation));
  }
}

void Snapshot::collect(const RunDescription& description) {
  is_replayable_ = description.is_replayable;
  warnings_ = missing_load_warnings(description);
  std::uint64_t room = most_loaded_bytes;
  const auto attach = [&](const NamedFile& file) {
    std::error_code ignored;
    const bool is_loaded = file.key.starts_with("load.") && !file.path.empty();
    const std::uint64_t size = is_loaded ? std::filesystem::file_size(file.path, ignored) : 0;
    if (size > room) {
      warnings_.push_back(left_out_warning(
          file.path, fmt::format("would take the loaded files past {}", format_bytes(most_loaded_bytes))));
      return std::string();
    }
    room -= size;
    return files_.emplace_back(file).name;
  };
  scene_ = scene_text(description, BuiltIns::copy, attach);
  for (const Parameter& parameter : description.simulation.parameters().all()) {
    const Parameter& first = description.initial_parameters.at(parameter.name);
    if (!parameter.in_force || (first.in_force && first.value == parameter.value)) continue;
    const auto* picture = std::get_if<Picture>(&parameter.value);
    const bool has_pixels = picture != nullptr && picture->pixels;
    values_.push_back({parameter.name, has_pixels
                                           ? attach(picture_file(*picture, "present-" + parameter.name))
                                           : to_text(parameter.value)});
  }
}

void Snapshot::write(const Path& file, const std::function<void(StateWriter&)>& write_state) const {
  SnapshotWriter writer(file);
  writer.put("scene", scene_);
  writer.put_number("files", files_.size());
  for (const NamedFile& named : files_) {
    writer.put("file.name", named.name);
    writer.put("file.bytes", named.read());
  }
  writer.end_part();

  writer.put_number("values", values_.size());
  for (const Override& value : values_) {
    writer.put("value.name", value.name);
    writer.put("value.text", value.text);
  }
  writer.put_number("replayable", is_replayable_ ? 1 : 0);
  write_state(writer);
  writer.end_part();
  writer.finish();
}

PackedScene read_snapshot_scene(const Path& file) {
  SnapshotReader reader(file);
  PackedScene scene{reader.get<std::string>("scene", 1, most_file_bytes)};
  std::uint64_t room = most_file_bytes;
  for (std::uint64_t left = reader.get_number("files", most_entries); left > 0; --left) {
    const auto name = reader.get<std::string>("file.name", 1, longest_entry);
    room -= (scene.files[name] = reader.get<std::string>("file.bytes", 0, room)).size();
  }
  reader.end_part();
  return scene;
}

bool restore_snapshot(Simulation& simulation, const Scene& scene) {
  SnapshotReader reader(scene.snapshot);
  reader.skip_part();
  bool is_replayable = false;
  try {
    restore_values(reader, simulation.parameters(), Path(scene.name).parent_path());
    is_replayable = reader.get_number("replayable", 1) != 0;
    simulation.restore(reader);
  } catch (const Error&) {
    // A damaged file can cause any error. Checking its checksums throws an error that names the real cause.
    SnapshotReader again(scene.snapshot);
    again.skip_part();
    again.skip_part();
    throw;
  }
  reader.end_part();
  reader.finish();
  return is_replayable;
}

std::vector<std::string> change_settings(Parameters& parameters, const Scene& scene) {
  if (!scene.loads.empty())
    throw Error::input(scene.loads.front().place,
                       "a snapshot goes on from where it stands, so it loads nothing");
  const Parameters saved = parameters;
  for (const Override& setting : scene.settings) {
    parameters.set_from_text(setting.name, setting.text, setting.place);
    for (const Parameter& parameter : saved.all()) {
      if (parameter.effect != Effect::restart || parameter.value == parameters.at(parameter.name).value)
        continue;
      throw Error::input(setting.place,
                         fmt::format("{} counts only at the start of a run, and a snapshot goes on "
                                     "from where it stands",
                                     parameter.name));
    }
  }
  std::vector<std::string> changed;
  for (const Override& setting : scene.settings) {
    const Parameter* parameter = parameters.find(lower_case(trim(setting.name)));
    if (parameter != nullptr && parameter->effect == Effect::live) changed.push_back(parameter->name);
  }
  return changed;
}

}  // namespace myxo
