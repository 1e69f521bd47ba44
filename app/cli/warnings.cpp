#include "app/cli/warnings.hpp"

#include <unistd.h>

#include <cstdio>

namespace myxo {

void print_warnings(const std::vector<std::string>& warnings) {
  // On a terminal, a warning overwrites the progress line.
  for (const std::string& warning : warnings)
    std::fprintf(stderr, "%smyxo: warning: %s\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "",
                 warning.c_str());
}

}  // namespace myxo
