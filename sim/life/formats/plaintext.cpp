#include "sim/life/formats/formats.hpp"

namespace myxo::life {
namespace {

constexpr std::string_view row_letters = ".O*oX ";

bool is_comment(std::string_view line) {
  return line.starts_with('!') || line.starts_with('#');
}

void read_comment(Draft& draft, std::string_view text) {
  const auto [word, rest] = split_first_word(text);
  const std::string label = lower_case(word);
  if (label == "name:") return draft.take_name(rest);
  if (label == "rule:") return draft.take_rule(rest);
  draft.take_comment(text);
}

void read_row(Draft& draft, std::string_view row, std::int64_t y, bool has_dots) {
  for (std::size_t x = 0; x < row.size(); ++x) {
    const char letter = row[x];
    if (letter == '.' || (letter == ' ' && !has_dots)) continue;
    if (letter == ' ' || row_letters.find(letter) == std::string_view::npos) {
      throw draft.mistake(fmt::format("{} is not a cell in plaintext", excerpt(row.substr(x, 1))),
                          "Cells are . and O, and a comment begins with !.");
    }
    draft.put(static_cast<std::int64_t>(x), y, 1);
  }
}

}  // namespace

bool is_plaintext_row(std::string_view line) {
  return line.find_first_not_of(row_letters) == std::string_view::npos;
}

void read_plaintext(Draft& draft) {
  // Where dots stand for the dead cells, spaces are only indentation. Otherwise they are the dead cells.
  bool has_dots = false;
  draft.read_lines([&](std::string_view line) {
    line = trim(line);
    if (is_comment(line)) return read_comment(draft, trim(line.substr(1)));
    has_dots = has_dots || line.find('.') != std::string_view::npos;
  });
  draft.plot([&] {
    bool has_begun = false;
    std::int64_t y = 0;
    draft.read_lines([&](std::string_view line) {
      const std::string_view trimmed = trim(line);
      has_begun = has_begun || !trimmed.empty();
      if (!has_begun || is_comment(trimmed)) return;
      read_row(draft, has_dots ? trimmed : line.substr(0, line.find_last_not_of(" \t") + 1), y++, has_dots);
    });
  });
}

void write_plaintext(const Pattern& pattern, Printer& printer) {
  // The first line is always a comment, so that an empty pattern is not an empty file.
  printer.print(pattern.name.empty() ? "!\n" : fmt::format("!Name: {}\n", pattern.name));
  // The format has no position, without which the bounds would mean nothing.
  if (pattern.rule && pattern.rule->name != "B3/S23")
    printer.print(fmt::format("!Rule: {}\n", pattern.rule->name));
  // A comment of the pattern's own must not be read back as its rule.
  printer.print_comment(lower_case(pattern.comment).find("rule:") == std::string::npos ? "!" : "!! ",
                        pattern.comment);

  const Size size = pattern.cells.size();
  int x = 0;
  int y = 0;
  const auto fill_rows_above = [&](int row) {
    for (; y < row; ++y, x = 0) {
      printer.repeat('.', size.width - x);
      printer.print("\n");
    }
  };
  pattern.cells.for_each_run([&](const Cells::Run& run) {
    fill_rows_above(run.y);
    printer.repeat('.', run.x - x);
    printer.repeat('O', run.count);
    x = run.x + run.count;
  });
  fill_rows_above(size.height);
}

}  // namespace myxo::life
