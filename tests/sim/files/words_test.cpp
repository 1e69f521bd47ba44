// Words drawn as pictures, and the cells that a placed picture covers.

#include "sim/files/words.hpp"

#include "sim/files/coverage.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

// A row is a string with a character for each pixel: black, white, grey, or a space for a transparent one.
Picture picture_of_rows(const std::vector<std::string>& rows) {
  const std::map<char, std::uint32_t> colours{
      {'#', 0xFF000000}, {'.', 0xFFFFFFFF}, {'+', 0xFFE8E8E8}, {' ', 0}};
  std::vector<std::uint32_t> pixels;
  for (const std::string& row : rows) {
    for (const char pixel : row) pixels.push_back(colours.at(pixel));
  }
  return {"rows",
          {static_cast<int>(rows.front().size()), static_cast<int>(rows.size())},
          std::make_shared<const std::vector<std::uint32_t>>(pixels)};
}

std::vector<std::string> covered_rows(const std::vector<PlacedPicture>& pictures, Size world,
                                      Shrinking shrinking = Shrinking::average) {
  std::vector<std::string> rows(world.height, std::string(world.width, '-'));
  coverage_of(pictures, world, shrinking).for_each_cell([&](int x, int y, int value) {
    rows.at(y).at(x) = value >= Coverage::half ? 'X' : 'o';
  });
  return rows;
}

TEST(DrawnWords, HaveALineForEachBreakAndNoOtherCharacterHasAMeaning) {
  const Picture one = draw_words("HH", {});
  const Picture two = draw_words("HH\nHH", {});
  EXPECT_EQ(two.size.width, one.size.width);
  EXPECT_GT(two.size.height, 2 * one.size.height);
  EXPECT_TRUE(*draw_words("\xEF\xBB\xBFHH\r\nHH\r\n", {}).pixels == *two.pixels);
  const Picture odd = draw_words("{0}%s\\nЖé", {});
  EXPECT_EQ(odd.words, "{0}%s\\nЖé");
  EXPECT_GT(odd.size.width, 4 * odd.size.height);
}

TEST(DrawnWords, ThatCannotBeDrawnAreRefusedWithTheCause) {
  const auto refusal = [](const std::string& words) {
    return error_from([&] { draw_words(words, {"here"}); });
  };
  EXPECT_THAT(refusal("a粘b"), HasSubstr("here: the font has no letter for the character U+7C98"));
  EXPECT_THAT(refusal("a\x1b"), HasSubstr("no letter for the character U+001B"));
  for (const char* broken : {"caf\xe9", "\xff", "a\xe7\xb2"})
    EXPECT_THAT(refusal(broken), HasSubstr("not UTF-8"));
  for (const char* blank : {"", " \n\t"}) EXPECT_THAT(refusal(blank), HasSubstr("no words"));
  EXPECT_THAT(refusal(std::string(501, 'a')), HasSubstr("the limit is 500"));
}

TEST(PictureCoverage, TheFigureIsWhatDiffersFromTheBorder) {
  const std::vector<std::string> expected{"----", "-XX-", "----"};
  for (const std::vector<std::string>& rows :
       {std::vector<std::string>{"..+.", ".##.", "+..."}, {"####", "#..#", "####"}, {"    ", " #. ", "    "}})
    EXPECT_EQ(covered_rows({{picture_of_rows(rows)}}, {4, 3}), expected) << rows.front();

  const Picture logo = picture_of_rows({"   ", " #.", "   "});
  EXPECT_EQ(covered_rows({{.picture = logo, .use = PictureUse::dark}}, {5, 3})[1], "--X--");
  EXPECT_EQ(covered_rows({{.picture = logo, .use = PictureUse::light}}, {5, 3})[1], "---X-");
  EXPECT_EQ(covered_rows({{.picture = logo, .use = PictureUse::background}}, {5, 3})[1], "XX--X");
}

TEST(PictureCoverage, KeepsItsProportionsAndIsCutAtTheEdges) {
  const PlacedPicture bar{.picture = picture_of_rows({"...."}), .use = PictureUse::light};
  EXPECT_EQ(bar.box_in({40, 400}).size, (Size{40, 10}));
  EXPECT_EQ(bar.box_in({400, 40}).size, (Size{160, 40}));
  const PlacedPicture left{bar.picture, 0, 0, 0.5, bar.use};
  const PlacedPicture right{bar.picture, 1, 0.5, 0.5, bar.use};
  EXPECT_THAT(covered_rows({left, right}, {8, 2}), testing::ElementsAre("XX------", "------XX"));
  EXPECT_THAT(error_from([&] { coverage_of({&bar, 1}, {1'000'000'000, 1'000'000'000}); }),
              HasSubstr("the limit"));
}

TEST(PictureCoverage, AThinLineCanSurviveShrinking) {
  const PlacedPicture line{.picture = picture_of_rows(std::vector<std::string>(4, ".#......")),
                           .use = PictureUse::dark};
  EXPECT_EQ(covered_rows({line}, {2, 1}).front(), "o-");
  EXPECT_EQ(covered_rows({line}, {2, 1}, Shrinking::strongest).front(), "X-");
}

}  // namespace
}  // namespace myxo::test
