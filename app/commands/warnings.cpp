#include "app/commands/warnings.hpp"

#include <unistd.h>

namespace myxo {

void print_warnings(const std::vector<std::string>& warnings) {
  // On a terminal, a warning takes the place of the line that shows the progress.
  for (const std::string& warning : warnings)
    std::fprintf(stderr, "%smyxo: warning: %s\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "",
                 warning.c_str());
}

void WarningPrinter::print_new() {
  const std::vector<std::string> all = simulation_.warnings();
  if (all.size() > printed_) print_warnings({all.begin() + static_cast<std::ptrdiff_t>(printed_), all.end()});
  printed_ = all.size();
}

}  // namespace myxo
