#include "app/live/kept_runs.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "app/live/autosave.hpp"
#include "app/live/data_folder.hpp"
#include "base/text.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo {
namespace {

constexpr const char* note_name = "note.toml";
constexpr double seconds_kept = 30 * 86'400;
// In the order of RunNote::Ending.
constexpr std::array<std::string_view, 4> ending_names{"crash", "quit", "left", "set aside"};
constexpr std::array<std::pair<const char*, bool Handwork::*>, 4> handwork_names{
    {{"drawing", &Handwork::strokes},
     {"timeline", &Handwork::keys},
     {"settings", &Handwork::settings},
     {"edited rules", &Handwork::rules}}};

}  // namespace

RunNote RunNote::read(const Path& folder) {
  try {
    SceneFile file(folder / note_name);
    RunNote note{file.take_text("origin"), file.take_text("title")};
    for (const auto& [name, kind] : handwork_names) {
      const Setting* setting = file.take(replace_all(name, " ", "_"));
      note.handwork.*kind = setting != nullptr && setting->value() == Value(true);
    }
    const auto* ending = std::ranges::find(ending_names, file.take_text("ending"));
    if (ending != ending_names.end()) note.ending = static_cast<Ending>(ending - ending_names.begin());
    // It is written as text, since Life's generations outgrow TOML's integers.
    const std::string digits = file.take_text("step");
    std::uint64_t step = 0;
    if (std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), step).ec ==
        std::errc())
      note.step = step;
    note.digest = file.take_text("digest");
    return note;
  } catch (const Error&) {
    // Nothing is known of what it holds, so it is treated as work.
    return {.title = "An earlier run", .handwork = {.settings = true}};
  }
}

void RunNote::write(const Path& folder) const {
  std::string text = fmt::format("origin = {}\ntitle = {}\nending = \"{}\"\n", toml_string(origin),
                                 toml_string(title), ending_names.at(static_cast<std::size_t>(ending)));
  for (const auto& [name, kind] : handwork_names)
    text += fmt::format("{} = {}\n", replace_all(name, " ", "_"), handwork.*kind);
  if (step) text += fmt::format("step = \"{}\"\n", *step);
  text += fmt::format("digest = {}\n", toml_string(digest));
  write_file(folder / note_name, text);
}

std::string RunNote::contents() const {
  std::vector<std::string> names;
  for (const auto& [name, kind] : handwork_names) {
    if (handwork.*kind) names.emplace_back(name);
  }
  if (names.empty()) return "run";
  const std::string last = names.back();
  names.pop_back();
  return names.empty() ? last : fmt::format("{} and {}", join(names, ", "), last);
}

std::vector<KeptRun> kept_runs() {
  std::error_code problem;
  std::vector<KeptRun> runs;
  for (const Path& path : std::filesystem::directory_iterator(data_folder("autosave"), problem)) {
    // A folder with no run in it yet is not locked here, since its own window may be just about to lock it.
    const Path file = AutosaveFolder::run_in(path);
    const auto written = std::filesystem::last_write_time(file, problem);
    if (problem || !AutosaveFolder(path).is_locked()) continue;
    const std::chrono::duration<double> age = std::filesystem::file_time_type::clock::now() - written;
    runs.push_back({file, RunNote::read(path), age.count()});
  }
  std::ranges::sort(runs, {}, &KeptRun::age);
  return runs;
}

void prune_kept_runs(std::uint64_t room) {
  const std::vector<KeptRun> runs = kept_runs();
  std::uint64_t bytes = 0;
  for (const KeptRun& run : runs) {
    std::error_code problem;
    const std::uint64_t size = std::filesystem::file_size(run.file, problem);
    bytes += problem ? 0 : size;
    if (&run != runs.data() && run.note.ending != RunNote::Ending::crash &&
        (run.age > seconds_kept || bytes > room))
      AutosaveFolder(run.folder()).remove();
  }
}

bool is_autosave(const Path& file) {
  return file.parent_path().parent_path() == data_folder("autosave");
}

}  // namespace myxo
