#pragma once

#include <string>
#include <vector>

namespace myxo {

// Prints each warning on a line of stderr.
void print_warnings(const std::vector<std::string>& warnings);

}  // namespace myxo
