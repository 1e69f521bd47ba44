#include "app/window/editor/completion.hpp"

#include <gmock/gmock.h>

namespace myxo::test {
namespace {

Completion completion_at_end(std::string_view text) {
  return complete(text, text.size(), *model_format_of("a.model"));
}

TEST(Completion, OffersWordsAndTheModelsOwnNamesButNothingFromComments) {
  EXPECT_THAT(completion_at_end("param fortune = 1 // forest\nstep { for").names,
              testing::ElementsAre("fortune", "forward"));
  const Completion word = completion_at_end("step { forw");
  EXPECT_EQ(word.ending(), "ard");
  ASSERT_NE(word.word, nullptr);
  EXPECT_EQ(word.word->usage, "forward(distance)");
  EXPECT_EQ(completion_at_end("// forw").ending(), "");
  EXPECT_EQ(completion_at_end("step { ").ending(), "");
}

}  // namespace
}  // namespace myxo::test
