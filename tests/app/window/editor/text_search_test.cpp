#include "app/window/editor/text_search.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace myxo::test {
namespace {

TEST(TextSearch, FindsPlainTextByCaseAndWholeWordsAndGoesRoundTheEnd) {
  TextBuffer buffer("ant Ant plant a.t");
  EXPECT_EQ(TextSearch{"ant"}.matches_in(buffer.text()).size(), 3);
  EXPECT_EQ((TextSearch{.text = "ant", .matches_case = true}.matches_in(buffer.text()).size()), 2);
  EXPECT_EQ(TextSearch{"a.t"}.matches_in(buffer.text()).size(), 1);
  EXPECT_EQ(TextSearch{}.matches_in(buffer.text()).size(), 0);
  const TextSearch words{.text = "ant", .whole_words = true};
  words.select_match(buffer, 5, TextBuffer::Direction::forward);
  EXPECT_EQ(buffer.selection().begin(), 0);
  words.select_match(buffer, 0, TextBuffer::Direction::back);
  EXPECT_EQ(buffer.selected(), "Ant");
}

TEST(TextSearch, ReplacesOneMatchOrAllInOneUndoStep) {
  TextBuffer buffer("a b a a");
  const TextSearch search{"a"};
  search.replace_one(buffer, "aa");
  EXPECT_EQ(buffer.text(), "a b a a") << "With no match selected, it only finds one.";
  search.replace_one(buffer, "aa");
  EXPECT_EQ(buffer.text(), "aa b a a");
  EXPECT_EQ(buffer.selection().begin(), 5);
  EXPECT_EQ(search.replace_every(buffer, "$1{}"), 4);
  EXPECT_EQ(buffer.text(), "$1{}$1{} b $1{} $1{}");
  buffer.undo();
  EXPECT_EQ(buffer.text(), "aa b a a");
  EXPECT_THROW(search.replace_every(buffer, std::string(300'000, 'x')), Error);
  EXPECT_EQ(buffer.text(), "aa b a a");
}

TEST(TextBufferComments, GoAtTheLeastIndentAndComeOffAgain) {
  const std::string text = "  if a {\n\n    // b\n  }\nlast";
  TextBuffer buffer(text);
  buffer.select({0, text.size() - 4});
  buffer.toggle_comment("//");
  EXPECT_EQ(buffer.text(), "  // if a {\n\n  //   // b\n  // }\nlast");
  buffer.toggle_comment("//");
  EXPECT_EQ(buffer.text(), text);
  buffer.move_to(text.size());
  buffer.toggle_comment("#");
  EXPECT_THAT(buffer.text(), testing::EndsWith("\n# last"));
  EXPECT_EQ(buffer.selection().cursor, buffer.text().size());
}

}  // namespace
}  // namespace myxo::test
