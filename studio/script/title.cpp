#include "studio/script/title.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace myxo {

std::optional<std::u32string> code_points(const std::string& text) {
  // A path is the standard library's one converter that does not depend on the locale.
  try {
    return std::filesystem::path(text).u32string();
  } catch (const std::filesystem::filesystem_error&) {
    return std::nullopt;
  }
}

void check_title_text(const std::string& text, const Place& place) {
  if (trim(text).empty()) throw Error::input(place, "a title needs some words");
  const std::optional<std::u32string> letters = code_points(text);
  const auto is_control = [](char32_t letter) { return letter < U' ' || (letter >= 0x7f && letter < 0xa0); };
  if (!letters || std::ranges::any_of(*letters, is_control))
    throw Error::input(place, "a title must be one line of UTF-8 text, without tabs");
  if (letters->size() > Title::most_characters) {
    throw Error::input(place, fmt::format("this title has {} characters, and the limit is {}",
                                          letters->size(), Title::most_characters));
  }
}

}  // namespace myxo
