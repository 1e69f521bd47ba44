#pragma once

#include <map>

#include "base/files.hpp"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

inline constexpr std::uint64_t largest_system_file = 64'000'000;

// A variable that a P-Lingua file sets outside its modules.
struct Global {
  std::string name;  // "n", or "weight{3}".
  double value = 0;
  bool follows = false;  // The file computes it from other globals.
  std::string help;      // The comment that ends its line, if there is one.
};

// Values by name, which replace those that a file gives its globals.
using Given = std::map<std::string, double>;

struct Definition {
  System system;
  std::vector<Global> globals;        // In the order of the file, with the values that were used.
  std::vector<std::string> warnings;  // Each begins with its place.
};

// Whether its name ends in .pli, .bin or .cnf.
bool is_system_file(const Path& path);

// The extension of `place.file` picks the format. Globals that are computed from a given one follow it,
// unless they are given too. A given name that the file does not have is an Error.
Definition parse_system(std::string bytes, const Place& place, const Given& given = {});

}  // namespace myxo::membranes
