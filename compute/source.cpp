#include "compute/source.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace myxo {

Source& Source::include(std::string_view embedded_path) {
  if (included_.emplace(embedded_path).second) append(embedded_path, embedded(embedded_path));
  return *this;
}

Source& Source::append(std::string_view file, std::string_view text) {
  constexpr std::string_view directive = "#include \"";
  constexpr std::string_view once = "#pragma once";
  int line_number = 1;
  const auto mark_place = [&] { text_ += fmt::format("#line {} \"{}\"\n", line_number, file); };
  mark_place();
  // Programs are put together at every reset, so the text is copied in long stretches.
  std::size_t copied = 0;
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    if ((at > 0 && text[at - 1] != '\n') || (line != once && !line.starts_with(directive))) continue;
    const std::string_view before = text.substr(copied, at - copied);
    text_ += before;
    line_number += static_cast<int>(std::ranges::count(before, '\n')) + 1;
    copied = std::min(at + line.size() + 1, text.size());
    if (line == once) {
      text_ += '\n';
    } else {
      include(line.substr(directive.size(), line.rfind('"') - directive.size()));
      mark_place();
    }
  }
  text_.append(text.substr(copied)) += '\n';
  return *this;
}

}  // namespace myxo
