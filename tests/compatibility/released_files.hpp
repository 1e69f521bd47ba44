#pragma once

#include "base/embedded.hpp"

namespace myxo::test {

// Every file in the releases' folders here, named by its path in the project.
std::span<const EmbeddedFile> released_files();

// The contents of a file such as "1.0.0/saved/ants.myxo", or nothing if there is no such file.
inline std::string_view released_file(std::string_view name) noexcept {
  for (const EmbeddedFile& file : released_files()) {
    if (file.path.ends_with(name)) return file.contents;
  }
  return {};
}

}  // namespace myxo::test
