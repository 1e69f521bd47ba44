#include "sim/agents/language/diagnostics.hpp"

#include <algorithm>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

// The characters of a line of UTF-8, with a space for any that a terminal would not print in one column.
std::vector<std::string> characters_of(std::string_view line) {
  std::vector<std::string> characters;
  for (const char byte : line) {
    const auto code = static_cast<unsigned char>(byte);
    if ((code & 0xC0) == 0x80 && !characters.empty()) {
      characters.back() += byte;
    } else {
      characters.emplace_back(1, code < ' ' || code == 127 ? ' ' : byte);
    }
  }
  return characters;
}

}  // namespace

Place Diagnostics::place_of(const Location& where) const {
  return {files_.at(where.file).name, where.line, where.column};
}

std::string Diagnostics::text_at(const Location& where) const {
  std::string_view rest = files_.at(where.file).text;
  for (int line = 1; line < where.line; ++line) rest.remove_prefix(rest.find('\n') + 1);
  const std::vector<std::string> characters = characters_of(rest.substr(0, rest.find('\n')));
  std::string text;
  for (int i = std::max(where.column, 1) - 1;
       i < where.column - 1 + where.length && i < std::ssize(characters); ++i)
    text += characters[i];
  return text;
}

void Diagnostics::report(const Location& where, const std::string& cause, const std::string& advice) {
  // A function that is checked for several rules would otherwise have its mistake reported for each.
  if (std::ranges::count(mistakes_, where, &Message::where) == 0) mistakes_.push_back({where, cause, advice});
  if (mistakes_.size() == most_mistakes) throw_if_any();
}

void Diagnostics::refuse(const Location& where, const std::string& cause, const std::string& advice) {
  report(where, cause, advice);
  throw Abandoned{};
}

std::string Diagnostics::excerpt(const Location& where) const {
  constexpr int most_shown = 100;
  const std::vector<std::string_view> lines = split(files_.at(where.file).text, '\n');
  const std::vector<std::string> characters = characters_of(lines.at(where.line - 1));
  const int first = where.column > most_shown - 20 ? where.column - (most_shown / 2) : 0;
  const int end = std::min(first + most_shown, static_cast<int>(characters.size()));
  std::string shown;
  for (int i = first; i < end; ++i) shown += characters[i];
  const int underlined = std::max(0, std::min(where.length - 1, end - where.column));
  return fmt::format("{:5} | {}\n      | {}^{}", where.line, shown,
                     std::string(where.column - 1 - first, ' '), std::string(underlined, '~'));
}

void Diagnostics::throw_if_any() const {
  if (mistakes_.empty()) return;
  std::vector<Message> sorted = mistakes_;
  std::ranges::sort(sorted, {}, &Message::where);
  std::vector<Error> errors;
  for (const auto& [where, cause, advice] : sorted) {
    const Error error = Error::input(place_of(where), cause, advice);
    errors.push_back(where.column > 0 ? error.followed_by(excerpt(where)) : error);
  }
  throw Error::several(std::move(errors));
}

Error Diagnostics::with_excerpt(const Error& error) const {
  const Place& place = error.place();
  const auto file = std::ranges::find(files_, place.file, &SourceFile::name);
  if (file == files_.end() || place.column == 0 ||
      std::string_view(error.what()).find('\n') != std::string_view::npos)
    return error;
  return error.followed_by(excerpt({static_cast<int>(file - files_.begin()), place.line, place.column, 1}));
}

void Diagnostics::warn(const Location& where, const std::string& text) {
  constexpr std::size_t most_warnings = 50;
  if (warnings_.size() < most_warnings && std::ranges::count(warnings_, where, &Message::where) == 0)
    warnings_.push_back({where, text});
}

std::vector<std::string> Diagnostics::warnings() const {
  std::vector<Message> sorted = warnings_;
  std::ranges::sort(sorted, {}, &Message::where);
  std::vector<std::string> texts(sorted.size());
  std::ranges::transform(sorted, texts.begin(),
                         [&](const Message& it) { return prefix_for(place_of(it.where)) + it.cause; });
  return texts;
}

}  // namespace myxo::agents
