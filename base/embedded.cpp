#include "base/embedded.hpp"

#include "base/error.hpp"

namespace myxo {

std::optional<std::string_view> find_embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.contents;
  }
  return std::nullopt;
}

std::string_view embedded(std::string_view path) {
  if (const auto contents = find_embedded(path)) return *contents;
  throw Error::failure(fmt::format("this build does not contain {}", path));
}

}  // namespace myxo
