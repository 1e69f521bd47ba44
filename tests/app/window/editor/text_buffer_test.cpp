#include "app/window/editor/text_buffer.hpp"

#include <gmock/gmock.h>

#include <random>

namespace myxo::test::window {
namespace {

using Unit = TextBuffer::Unit;
using enum TextBuffer::Direction;

void type_all(TextBuffer& buffer, std::u32string_view characters) {
  for (const char32_t character : characters) buffer.type(character);
}

TextBuffer with_selection(const std::string& text, std::size_t anchor, std::size_t cursor) {
  TextBuffer buffer(text);
  buffer.move_to(anchor);
  buffer.move_to(cursor, true);
  return buffer;
}

std::vector<std::string> texts_on_undoing(TextBuffer& buffer) {
  std::vector<std::string> texts{buffer.text()};
  for (buffer.undo(); buffer.text() != texts.back(); buffer.undo()) texts.push_back(buffer.text());
  return texts;
}

TEST(TextBuffer, TabIndentsTheSelectedLinesAndShiftTabOutdentsThem) {
  TextBuffer buffer = with_selection("one\n\n two\nthree", 10, 1);
  buffer.indent();
  EXPECT_EQ(buffer.text(), "  one\n\n   two\nthree");
  EXPECT_EQ(buffer.selected(), "ne\n\n   two\n");
  buffer.outdent();
  buffer.outdent();
  buffer.outdent();
  EXPECT_EQ(buffer.selected(), "ne\n\ntwo\n");
  EXPECT_THAT(texts_on_undoing(buffer), testing::ElementsAre("one\n\ntwo\nthree", "one\n\n two\nthree",
                                                             "  one\n\n   two\nthree", "one\n\n two\nthree"));

  TextBuffer word = with_selection("\tone two", 5, 8);
  word.outdent();
  word.indent();
  EXPECT_EQ(word.selected(), "two");
  word.move(Unit::character, back);
  word.indent();
  EXPECT_EQ(word.text(), "  one   two");
}

TEST(TextBuffer, TypingAndErasingAreUndoneByWords) {
  TextBuffer buffer("");
  type_all(buffer, U"turn(self, größe_2);");
  EXPECT_THAT(texts_on_undoing(buffer),
              testing::ElementsAre("turn(self, größe_2);", "turn(self, ", "turn(", ""));

  TextBuffer erased = with_selection("one two three four", 8, 8);
  for (int key = 0; key < 8; ++key) erased.erase(Unit::character, back);
  for (int key = 0; key < 10; ++key) erased.erase(Unit::character, forward);
  EXPECT_THAT(texts_on_undoing(erased),
              testing::ElementsAre("", "four", "three four", "one three four", "one two three four"));
}

TEST(TextBuffer, AClosingBraceLinesUpWithTheLineThatOpenedIt) {
  TextBuffer buffer = with_selection("  step {", 8, 8);
  buffer.break_line();
  type_all(buffer, U"}  }");
  EXPECT_EQ(buffer.text(), "  step {\n  }  }");
}

TEST(TextBuffer, EnterKeepsTheIndentAndUpAndDownKeepTheColumn) {
  TextBuffer buffer = with_selection("  if (€) {", 12, 12);
  buffer.break_line();
  buffer.type(U'🐜');
  buffer.break_line();
  type_all(buffer, U"a long line");
  EXPECT_EQ(buffer.text(), "  if (€) {\n    🐜\n    a long line");
  buffer.move_to(9);
  buffer.move_lines(1);
  buffer.move_lines(1);
  buffer.move(Unit::line, forward, true);
  EXPECT_EQ(buffer.selected(), "ong line");
}

TEST(TextBuffer, ATextChangedElsewhereKeepsTheCursorAndCanBeUndone) {
  TextBuffer buffer = with_selection("é mine end", 8, 8);
  buffer.replace_text("è theirs end");
  buffer.select_word();
  EXPECT_EQ(buffer.selected(), "end");
  EXPECT_THAT(texts_on_undoing(buffer), testing::ElementsAre("è theirs end", "é mine end"));
}

TEST(TextBuffer, AnyEditsAreUndoneToTheStartAndRedoneToTheEnd) {
  const std::string start = "void ant_step() {\n\t// é 🐜\n\n  go(1);\n}";
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    TextBuffer buffer(start);
    const auto unit = [&] { return static_cast<Unit>(random() % 4); };
    const auto direction = [&] { return random() % 2 == 0 ? back : forward; };
    const std::vector<std::function<void()>> edits{
        [&] { type_all(buffer, U"é€🐜 a{"); },
        [&] { buffer.insert(std::string(random() % 2000, 'x')); },
        [&] { buffer.break_line(); },
        [&] { buffer.erase(unit(), direction()); },
        [&] { buffer.erase(Unit::character, direction()); },
        [&] { buffer.move(unit(), direction(), random() % 2 == 0); },
        [&] { buffer.move_lines(static_cast<int>(random() % 7) - 3, random() % 2 == 0); },
        [&] { buffer.select_word(); },
        [&] { buffer.indent(); },
        [&] { buffer.outdent(); },
        [&] { buffer.replace_text(random() % 2 == 0 ? start : "è" + buffer.text() + "©"); },
        [&] { buffer.undo(); }};
    for (int edit = 0; edit < 300; ++edit) {
      edits[random() % edits.size()]();
      for (const std::size_t end : {buffer.selection().anchor, buffer.selection().cursor}) {
        ASSERT_LE(end, buffer.text().size()) << "seed " << seed;
        ASSERT_NE(buffer.text()[end] & 0xC0, 0x80) << "inside a character, with seed " << seed;
      }
    }
    buffer.type('.');
    const std::string end = buffer.text();
    for (int step = 0; step < 1000; ++step) buffer.undo();
    ASSERT_EQ(buffer.text(), start) << "seed " << seed;
    for (int step = 0; step < 1000; ++step) buffer.redo();
    ASSERT_EQ(buffer.text(), end) << "seed " << seed;
  }
}

}  // namespace
}  // namespace myxo::test::window
