#include "base/csv.hpp"

#include <gtest/gtest.h>

namespace myxo::test {
namespace {

TEST(Csv, TextStaysTextAndNumbersStayNumbers) {
  for (const auto& [text, cell] : {std::pair{"plain é", "plain é"},
                                   {"a,b", R"("a,b")"},
                                   {"a;=b", R"("a;=b")"},
                                   {"two\nlines", "\"two\nlines\""},
                                   {R"(say "so")", R"("say ""so""")"},
                                   {"=1+1", "'=1+1"},
                                   {"+a", "'+a"},
                                   {"-1,0", R"("'-1,0")"},
                                   {"@a", "'@a"},
                                   {"\t=a", "\"'\t=a\""}}) {
    EXPECT_EQ(CsvRow().text(text).cells(), cell);
  }
  EXPECT_EQ(CsvRow().text("").number(-2.5).number(0.1F).number(-HUGE_VAL).number(UINT64_MAX).line(),
            ",-2.5,0.1,,18446744073709551615\n");
}

}  // namespace
}  // namespace myxo::test
