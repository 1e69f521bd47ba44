#include "compute/source.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace myxo {

Source& Source::include(std::string_view embedded_path) {
  if (included_.emplace(embedded_path).second) append(embedded_path, embedded(embedded_path));
  return *this;
}

Source& Source::append(std::string_view file, std::string_view text) {
  constexpr std::string_view directive = "#include \"";
  int next_line = 1;
  const auto mark_place = [&] { text_ += fmt::format("#line {} \"{}\"\n", next_line, file); };
  mark_place();
  for (const std::string_view line : split(text, '\n')) {
    ++next_line;
    if (line.starts_with(directive)) {
      include(line.substr(directive.size(), line.rfind('"') - directive.size()));
      mark_place();
    } else {
      text_.append(line == "#pragma once" ? "" : line) += '\n';
    }
  }
  return *this;
}

}  // namespace myxo
