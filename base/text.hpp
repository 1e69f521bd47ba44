#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
// Returns at most `count` bytes of the text, without cutting a UTF-8 character in two.
std::string_view first_bytes(std::string_view text, std::size_t count);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// "a, b or c", if `conjunction` is "or".
std::string join_as_list(std::vector<std::string> parts, std::string_view conjunction);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

bool is_name_character(char character);

// Parses the whole of `text` as a number, whatever the locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  if (error != std::errc{} || end != last) return std::nullopt;
  return number;
}

// How many letters must be added, removed, replaced, or swapped with a neighbour.
std::size_t edit_distance(std::string_view from, std::string_view to);
// Returns the name in `known` of which `name` is probably a misspelling: one edit away, or two in a long
// word.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& known);
// Advice for an unknown name: the nearest known one or, if none is near, the choices.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

// Formats a count as "1,234,567".
std::string grouped(std::uint64_t count);
// Formats a size as "6.4 GB", in powers of ten.
std::string format_bytes(std::uint64_t bytes);

}  // namespace myxo
