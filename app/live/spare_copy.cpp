#include "app/live/spare_copy.hpp"

#include <algorithm>

#include "app/live/data_folder.hpp"
#include "app/live/digest.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo {
namespace {

// It is hidden, so that it is not taken for the text, whatever that is called.
constexpr const char* spare_note_name = ".note.toml";

// A later window may have another working folder.
std::string lasting_name(const std::string& name, bool built_in) {
  if (built_in || name.empty()) return name;
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(name), ignored);
}

}  // namespace

SpareCopy SpareCopy::make(const SceneText& saved, const std::string& scene) {
  const Path name = Path(saved.file).filename();
  SpareCopy spare{make_fresh_folder(data_folder("unsaved"), name.stem()) / name,
                  lasting_name(saved.file, saved.built_in), lasting_name(scene, is_built_in(scene))};
  spare.write_note(saved);
  return spare;
}

void SpareCopy::write_note(const SceneText& saved) {
  base = digest_of_texts({saved});
  write_file(file.parent_path() / spare_note_name,
             fmt::format("name = {}\noriginal = {}\nscene = {}\nbase = {}\n", toml_string(name()),
                         toml_string(original), toml_string(scene), toml_string(base)));
}

bool SpareCopy::is_for(const SceneText& saved) const {
  return original == lasting_name(saved.file, saved.built_in);
}

bool SpareCopy::is_based_on(const SceneText& saved) const {
  return base == digest_of_texts({saved});
}

std::vector<SpareCopy> spare_copies() {
  std::error_code problem;
  std::vector<SpareCopy> spares;
  for (const Path& folder : std::filesystem::directory_iterator(data_folder("unsaved"), problem)) {
    try {
      SceneFile note(folder / spare_note_name);
      const Path file = folder / Path(note.take_text("name")).filename();
      const auto written = std::filesystem::last_write_time(file, problem);
      if (problem || !AutosaveFolder(folder).is_locked()) continue;
      const std::chrono::duration<double> age = std::filesystem::file_time_type::clock::now() - written;
      spares.push_back(
          {file, note.take_text("original"), note.take_text("scene"), note.take_text("base"), age.count()});
    } catch (const Error&) {
      // Version 1.0.0 wrote no note, so nothing says which file its copies belong to.
      continue;
    }
  }
  std::ranges::sort(spares, {}, &SpareCopy::age);
  return spares;
}

std::string digest_of_texts(const std::vector<SceneText>& texts) {
  std::string all;
  for (const SceneText& source : texts) all += fmt::format("{} {}", source.text.size(), source.text);
  return sha256_of(all);
}

}  // namespace myxo
