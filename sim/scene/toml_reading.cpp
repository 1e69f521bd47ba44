#include "sim/scene/toml_reading.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace myxo {
namespace {

constexpr int most_dots_in_a_key = 16;

void check_length(const SceneText& source, std::uint64_t length, std::uint64_t length_of_take) {
  if (length <= largest_text + length_of_take) return;
  throw Error::input({source.file},
                     fmt::format("the file is {}, and the limit for its kind is {}, besides a take's events",
                                 format_bytes(length), format_bytes(largest_text)));
}

std::uint64_t length_of_take(const toml::table& table) {
  std::uint64_t length = table["take"]["events"].value_or(std::string_view()).size();
  length += table["timeline"]["curves"].value_or(std::string_view()).size();
  if (const toml::array* patterns = table["take"]["patterns"].as_array()) {
    for (const toml::node& pattern : *patterns)
      length += pattern.value_or(std::string_view()).size() + std::string_view("'''\n''',\n").size();
  }
  return length;
}

std::size_t length_of_comment_or_string(std::string_view text) {
  if (text.front() == '#') return std::min(text.find('\n'), text.size());
  const char quote = text.front();
  const std::string mark(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
  std::size_t end = mark.size();
  while (end < text.size() && !text.substr(end).starts_with(mark))
    end += quote == '"' && text[end] == '\\' ? 2 : 1;
  // A multi-line string may end with quotation marks just before its closing three.
  return std::min(mark.size() == 1 ? end + 1 : text.find_first_not_of(quote, end), text.size());
}

// toml++ does not limit how many tables it makes or how deeply dots nest them, so a bad file could exhaust
// the memory or the stack.
void check_structure(const SceneText& source) {
  std::size_t unquoted = 0;
  int dots = 0;
  for (std::string_view rest = source.text; !rest.empty();) {
    const char letter = rest.front();
    dots = letter == '\n' || letter == '=' || letter == ',' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots > most_dots_in_a_key) {
      const auto line = std::count(source.text.data(), std::to_address(rest.begin()), '\n') + 1;
      throw Error::input({source.file, static_cast<int>(line)},
                         fmt::format("there are more than {} dots outside quotes", most_dots_in_a_key));
    }
    // A take's events are one string and its patterns a few, so they hardly add to this count.
    if (++unquoted > 4 * largest_text) check_length(source, source.text.size(), 0);
    rest.remove_prefix(letter == '#' || letter == '"' || letter == '\'' ? length_of_comment_or_string(rest)
                                                                        : 1);
  }
}

}  // namespace

toml::table parse_toml(const SceneText& source) {
  const std::string& text = source.text;
  // An oversized file with no take or timeline is refused before any time is spent on parsing it.
  const auto has = [&](const char* table) {
    return text.substr(0, largest_text).find(table) != std::string::npos;
  };
  if (!has("[take]") && !has("[timeline]")) check_length(source, text.size(), 0);
  check_structure(source);
  try {
    toml::table table = toml::parse(text);
    check_length(source, text.size(), length_of_take(table));
    return table;
  } catch (const toml::parse_error& error) {
    throw Error::input({source.file, static_cast<int>(error.source().begin.line)},
                       std::string(error.description()));
  }
}

std::vector<std::pair<const toml::key*, const toml::node*>> in_written_order(const toml::table& table) {
  std::vector<std::pair<const toml::key*, const toml::node*>> items;
  for (const auto& [key, node] : table) items.emplace_back(&key, &node);
  std::ranges::sort(items, [](auto a, auto b) { return a.first->source().begin < b.first->source().begin; });
  return items;
}

}  // namespace myxo
