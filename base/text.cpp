#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <locale>
#include <numeric>

namespace myxo {

namespace {

// A word that is more edits than this from another is more likely to be a different word than a typo.
std::size_t most_typos_in(std::string_view word) {
  return word.size() < 3 ? 0 : word.size() < 7 ? 1 : 2;
}

// Returns how many typos turn the known name into the given one, or nothing if there are too many. Each part
// of a dotted name is compared separately, because a long shared prefix says nothing about the rest.
std::optional<std::size_t> typos_between(std::string_view given, std::string_view known) {
  const std::vector<std::string_view> parts = split(given, '.');
  const std::vector<std::string_view> known_parts = split(known, '.');
  if (parts.size() > known_parts.size()) return std::nullopt;
  // "evaporation" counts as near to "trail.evaporation", however long the missing prefix is.
  const std::size_t lacking = known_parts.size() - parts.size();
  std::size_t typos = lacking > 0 ? 1 : 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t distance = edit_distance(parts[i], known_parts[lacking + i]);
    if (distance > most_typos_in(parts[i])) return std::nullopt;
    typos += distance;
  }
  return typos;
}

}  // namespace

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 0; i < from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < to.size(); ++j) {
      row[j + 1] = std::min({above[j] + (from[i] == to[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j])
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  // The window's libraries set the locale, and in a Turkish one the lower case of I is not i.
  std::use_facet<std::ctype<char>>(std::locale::classic()).tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view first_bytes(std::string_view text, std::size_t count) {
  // A character has at most three bytes after its first.
  for (int back = 0; back < 3 && count > 0 && count < text.size() && (text[count] & 0xC0) == 0x80; ++back)
    --count;
  return text.substr(0, count);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string join_as_list(std::vector<std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts, "");
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return fmt::format("{} {} {}", join(parts, ", "), conjunction, last);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string replaced;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    replaced.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0) return text;
  return replaced.append(text, done);
}

bool is_name_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string wanted = lower_case(name.substr(0, 100));
  std::optional<std::string> nearest;
  std::size_t least = SIZE_MAX;
  for (const std::string& candidate : known) {
    const std::string plain = lower_case(candidate);
    // The typo may be in a dot itself, as in "trail_evaporation".
    const bool has_typo_in_dot = most_typos_in(wanted) > 0 && edit_distance(wanted, plain) == 1 &&
                                 std::ranges::count(wanted, '.') != std::ranges::count(plain, '.');
    const std::optional<std::size_t> typos = has_typo_in_dot ? 1 : typos_between(wanted, plain);
    if (typos && *typos < least) {
      least = *typos;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  if (const auto nearest = nearest_name(name, known)) return fmt::format("Did you mean '{}'?", *nearest);
  return known.empty() ? "There are none." : fmt::format("Choose from: {}.", join(known, ", "));
}

std::string grouped(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string format_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{:.1f} kB", size / 1e3);
}

}  // namespace myxo
