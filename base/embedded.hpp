#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace myxo {

// A kernel, shader, font or asset that the build put into the program, named by its path in the project.
struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

std::span<const EmbeddedFile> embedded_files();
std::optional<std::string_view> find_embedded(std::string_view path);
std::string_view embedded(std::string_view path);

}  // namespace myxo
