#include "app/live/autosave.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/live/data_folder.hpp"
#include "sim/state.hpp"
#include "studio/saving/saved_scene.hpp"
#include "studio/saving/snapshot.hpp"

namespace myxo {
namespace {

constexpr const char* autosaved_snapshot = "autosave.myxo";
constexpr const char* autosaved_scene = "autosave.toml";
// Reading this much from a device fits in a frame or two.
constexpr std::uint64_t largest_autosave = 32'000'000;

class SmallStateWriter final : public StateWriter {
 public:
  void write(std::span<const std::byte> more) override {
    if (bytes.size() + more.size() > largest_autosave) throw Error::failure("the state is too large");
    bytes.insert(bytes.end(), more.begin(), more.end());
  }

  std::vector<std::byte> bytes;
};

// Nothing if it is large, or if the run has broken down.
std::optional<std::vector<std::byte>> small_state(Simulation& simulation) {
  try {
    SmallStateWriter writer;
    simulation.save(writer);
    return std::move(writer.bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

AutosaveFolder::AutosaveFolder(Path path)
    : path_(std::move(path)),
      lock_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)),
      is_locked_(flock(lock_, LOCK_EX | LOCK_NB) == 0) {}

AutosaveFolder::~AutosaveFolder() {
  close(lock_);
}

std::unique_ptr<AutosaveFolder> AutosaveFolder::make() {
  return std::make_unique<AutosaveFolder>(make_fresh_folder(data_folder("autosave"), "run"));
}

Path AutosaveFolder::run_in(const Path& folder) {
  std::error_code ignored;
  return folder / (std::filesystem::exists(folder / autosaved_snapshot, ignored) ? autosaved_snapshot
                                                                                 : autosaved_scene);
}

void AutosaveFolder::remove() const {
  std::error_code ignored;
  if (is_locked_) std::filesystem::remove_all(path_, ignored);
}

void Autosave::save(Simulation& simulation, const RunDescription& description, const RunNote& note) {
  if (writing_.valid()) writing_.get();
  if (!folder_) folder_ = AutosaveFolder::make();
  note.write(folder_->path());
  const Path file = folder_->path() / autosaved_snapshot;
  std::optional<std::vector<std::byte>> state = small_state(simulation);
  if (!state) {
    // The run may have come from another autosave, which will be removed.
    save_scene(description, folder_->path() / autosaved_scene, {unpacked_folder(), data_folder("autosave")});
    std::filesystem::remove(file);
    return;
  }
  writing_ = std::async(std::launch::async,
                        [file, snapshot = Snapshot(description), state = std::move(state)]() mutable {
                          // The future keeps this function until the next autosave, which may be never.
                          const std::vector<std::byte> bytes = std::move(*state);
                          snapshot.write(file, [&](StateWriter& writer) { writer.write(bytes); });
                        });
}

void Autosave::keep(Simulation& simulation, const RunDescription& description, const RunNote& note) {
  // Whatever went wrong with an earlier save, this one gets its own try.
  writing_ = {};
  save(simulation, description, note);
  if (writing_.valid()) {
    writing_.get();
  } else if (note.handwork.strokes && !description.is_replayable) {
    // No take leads to this drawing, so only the state can keep it, however large that is.
    Snapshot(description).write(folder_->path() / autosaved_snapshot, [&](StateWriter& writer) {
      simulation.save(writer);
    });
  }
  folder_.reset();
}

void Autosave::discard() {
  writing_ = {};
  if (folder_) folder_->remove();
  folder_.reset();
}

}  // namespace myxo
