#include "app/window/toolkit/output_names.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>

namespace myxo {

Path unused_name(std::string_view extension) {
  const std::time_t time = std::time(nullptr);
  std::tm local{};
  localtime_r(&time, &local);
  std::array<char, 32> stamp{};
  const std::string stem(stamp.data(),
                         std::strftime(stamp.data(), stamp.size(), "myxo-%Y%m%d-%H%M%S", &local));
  const char* home = std::getenv("HOME");
  const Path folder = access(".", W_OK) == 0 || home == nullptr ? "" : home;
  return first_name(folder / stem, extension);
}

std::string where_saved(const Path& file) {
  return fmt::format("{} in {}", file.filename().string(),
                     std::filesystem::absolute(file).parent_path().string());
}

}  // namespace myxo
