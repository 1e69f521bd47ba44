#include "app/window/toolkit/formatting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>

#include "base/text.hpp"

namespace myxo {

std::string readable(double number) {
  if (std::isnan(number)) return "\u2013";
  const double size = std::abs(number);
  if (size < 1000 || size >= 1e15) return fmt::format("{:.4g}", number);
  return fmt::format("{}{}", number < 0 ? "-" : "",
                     grouped(static_cast<std::uint64_t>(std::nearbyint(size))));
}

std::string readable_value(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return readable(*number);
  const auto* numbers = std::get_if<Numbers>(&value);
  if (numbers == nullptr) return to_text(value);
  std::vector<std::string> parts(numbers->parts.size());
  std::ranges::transform(numbers->parts, parts.begin(), readable);
  return join(parts, ", ");
}

std::string as_label(std::string_view name) {
  std::string label = replace_all(replace_all(std::string(name), "_", " "), ".", " ");
  // A single letter is a symbol, and a P system may have both an n and an N.
  if (label.size() > 1) label[0] = std::toupper(label[0], std::locale::classic());
  return label;
}

std::string label_of(const Parameter& parameter) {
  const std::string& name = parameter.name;
  if (!parameter.label.empty()) return as_label(parameter.label);
  return as_label(name.starts_with("view.") ? name.substr(name.find('.') + 1) : name);
}

std::string time_ago(double seconds) {
  for (const auto& [unit, length] : {std::pair{"day", 86'400}, {"hour", 3600}, {"minute", 60}}) {
    if (const double count = std::floor(seconds / length); count >= 1)
      return fmt::format("{} {}{} ago", count, unit, count == 1 ? "" : "s");
  }
  return "just now";
}

bool has_every_word(std::string_view text, std::string_view query) {
  const std::string searched = lower_case(text);
  return std::ranges::all_of(split(query, ' '), [&](std::string_view word) {
    return searched.find(lower_case(word)) != std::string::npos;
  });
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
