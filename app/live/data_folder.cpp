#include "app/live/data_folder.hpp"

#include <cstdlib>

namespace myxo {

namespace fs = std::filesystem;

Path data_folder(std::string_view kind) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return Path(value != nullptr ? value : "");
  };
  Path root = variable("XDG_DATA_HOME");
  if (!root.is_absolute()) root = variable("HOME") / ".local/share";
  return fs::absolute(root / "myxo" / kind).lexically_normal();
}

Path make_fresh_folder(const Path& parent, const std::string& name) {
  std::error_code problem;
  fs::create_directories(parent, problem);
  for (int number = 1; !problem; ++number) {
    Path folder = parent / (number == 1 ? name : fmt::format("{}-{}", name, number));
    if (fs::create_directory(folder, problem)) return folder;
    if (problem == std::errc::file_exists) problem.clear();
  }
  throw Error::failure(fmt::format("cannot make a folder in {}: {}", parent.string(), problem.message()),
                       "XDG_DATA_HOME chooses another place.");
}

}  // namespace myxo
