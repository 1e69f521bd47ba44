#include "app/window/wording.hpp"

#include <fmt/core.h>

#include <cmath>
#include <locale>

#include "base/text.hpp"

namespace myxo {

std::string readable(double number) {
  const double size = std::abs(number);
  if (size < 1000 || size >= 1e15 || std::isnan(number)) return fmt::format("{:.4g}", number);
  return fmt::format("{}{}", number < 0 ? "-" : "",
                     grouped(static_cast<std::uint64_t>(std::nearbyint(size))));
}

std::string as_label(std::string_view name) {
  std::string label = replace_all(std::string(name), "_", " ");
  if (!label.empty()) label[0] = std::toupper(label[0], std::locale::classic());
  return label;
}

std::string_view first_sentence(std::string_view text) {
  const std::size_t end = std::min(text.find(". "), text.find(".\n"));
  return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

std::string unwrapped(std::string_view text) {
  std::string result;
  for (const std::string_view line : split(trim(text), '\n')) {
    if (trim(line).empty()) {
      if (!result.empty() && result.back() != '\n') result += "\n\n";
      continue;
    }
    if (!result.empty() && result.back() != '\n') result += ' ';
    result += trim(line);
  }
  return result;
}

}  // namespace myxo
