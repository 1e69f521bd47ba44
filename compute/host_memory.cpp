#include "compute/host_memory.hpp"

#include <unistd.h>

#include <string>

namespace myxo {

std::optional<std::uint64_t> available_host_memory(std::istream& meminfo) {
  std::optional<std::uint64_t> available;
  std::uint64_t swap = 0;
  std::string name;
  std::string unit;
  for (std::uint64_t kibibytes = 0; meminfo >> name >> kibibytes; std::getline(meminfo, unit)) {
    if (name == "MemAvailable:") available = 1024 * kibibytes;
    if (name == "SwapFree:") swap = 1024 * kibibytes;
  }
  if (!available) return std::nullopt;
  return *available + swap;
}

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

}  // namespace myxo
