#include "opencl/pocl_cache.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "base/temporary_folder.hpp"

namespace myxo::opencl {
namespace {

// Looks in the same places as PoCL does, in the same order.
Path pocl_cache_folder() {
  for (const auto& [variable, inside] : {std::pair{"POCL_CACHE_DIR", ""},
                                         {"XDG_CACHE_HOME", "/pocl/kcache"},
                                         {"HOME", "/.cache/pocl/kcache"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::string(value) + inside;
  }
  return "/tmp/pocl/kcache";
}

// Reserving room in a real file also finds a quota that is used up, which the disk's free space does not
// show.
std::error_code try_writing_in(const Path& folder) {
  constexpr off_t room_to_compile = 8 << 20;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return error;
  std::string name = folder / "myxo-XXXXXX";
  const int file = mkstemp(name.data());
  if (file < 0) return {errno, std::generic_category()};
  unlink(name.c_str());
  error.assign(posix_fallocate(file, 0, room_to_compile), std::generic_category());
  close(file);
  return error;
}

}  // namespace

std::optional<std::string> pocl_cache_problem() {
  const Path folder = pocl_cache_folder();
  const std::error_code error = try_writing_in(folder);
  if (!error) return std::nullopt;
  return fmt::format("kernels cannot be kept in {}: {}", folder.string(), error.message());
}

std::optional<std::string> prepare_pocl_cache() {
  const std::optional<std::string> problem = pocl_cache_problem();
  if (!problem) return std::nullopt;
  try {
    static const TemporaryFolder folder;
    if (!try_writing_in(folder.path())) {
      setenv("POCL_CACHE_DIR", folder.path().c_str(), 1);
      return fmt::format("Starting is slow because {}.", *problem);
    }
  } catch (const std::runtime_error& error) {
    return fmt::format("The CPU cannot be used because {}, and {}.", *problem, error.what());
  }
  return fmt::format("The CPU may fail because {}, and the temporary folder is full.", *problem);
}

}  // namespace myxo::opencl
