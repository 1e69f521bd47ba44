#include <zlib.h>

#include <algorithm>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class Gol : public testing::Test, protected ScratchFolder {
 protected:
  Outcome myxo(const std::string& arguments, const std::string& input = {}) const {
    write("input", input);
    return run({"sh", "-c", fmt::format("myxo {} --device cpu < input", arguments)});
  }

  std::string generation(int number) const { return read(fmt::format("output/iteration-{:07}.bin", number)); }
};

TEST_F(Gol, ARandomGridGivesTheOriginalsFiles) {
  const Outcome outcome = myxo("simulate random 64 48 1000 1");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.output, testing::MatchesRegex("\n===Timing===\nTime computing life: [0-9]+\\.[0-9]{6}\n"
                                                    "Clock time: [0-9]+\\.[0-9]{6}\n"));
  for (const auto& [number, population, checksum] : {std::tuple{0, 1539, 0x055beff0U},
                                                     {1, 875, 0xfab905eeU},
                                                     {100, 368, 0xdfba919eU},
                                                     {1000, 100, 0xc8442b81U}}) {
    const std::string grid = generation(number);
    EXPECT_EQ(std::ranges::count(grid, 1), population) << number;
    EXPECT_EQ(crc32(0, reinterpret_cast<const Bytef*>(grid.data()), grid.size()), checksum) << number;
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("output")), {}), 1001);
}

TEST_F(Gol, ATypedGridIsPrintedAndLivesOnOutsideWhatIsShown) {
  const Outcome typed = myxo("create-grid 3 2 grid.bin", "1 7,0xff\r\n0\n0 0");
  EXPECT_EQ(typed.status, 0) << typed.errors;
  EXPECT_EQ(typed.output, "Row 0: Row 1: \n===GRID===\n1 7 255 \n0 0 0 \n");
  EXPECT_EQ(read("grid.bin"), "\1\7\xFF\0\0\0"s);

  EXPECT_EQ(myxo("simulate grid.bin 3 2 2 0").status, 0);
  EXPECT_FALSE(std::filesystem::exists(path("output")));
  EXPECT_EQ(myxo("simulate grid.bin 3 2 2 1").status, 0);
  EXPECT_EQ(generation(0), read("grid.bin"));
  EXPECT_EQ(generation(1), "\0\1\0\0\1\0"s);
  EXPECT_EQ(generation(2), "\1\1\1\0\0\0"s);
}

TEST_F(Gol, BadInputIsRefusedAndLosesNoFile) {
  write("grid.bin", "old");
  const std::vector<std::array<std::string, 3>> cases{
      {"simulate grid.bin 2 2 1 1", "", "grid.bin: has 3 bytes, and a grid of 2 x 2 needs 4"},
      {"simulate grid.bin 1 2 1 1", "", "grid.bin: has 3 bytes, and a grid of 1 x 2 needs 2"},
      {"simulate absent.bin 1 2 1 1", "", "absent.bin: cannot be read"},
      {"simulate random 8 8 1", "", "log-each-step is required"},
      {"simulate random 8 8 1 1 more", "", "more"},
      {"simulate random 0 8 1 1", "", "width must be from 1"},
      {"simulate random 8 8 -1 1", "", "iterations must be from 0"},
      {"simulate random 8 8 1 2", "", "log-each-step must be from 0 to 1"},
      {"simulate random 90000000 90000000 1 1", "", "needs"},
      {"create-grid 2 2", "", "file is required"},
      {"create-grid 2 2 absent/grid.bin", "", "its folder does not exist"},
      {"create-grid 2 2 grid.bin", "1 0\n1", "standard input:2: it ends after 1 of row 1's 2 numbers"},
      {"create-grid 2 2 grid.bin", "1 0\n1 x", "standard input:2: 'x' is not a whole number"},
      {"create-grid 2 2 grid.bin", "256 0\n1 1", "'256' is not a whole number from 0 to 255"},
      {"create-grid 2 2 grid.bin", "1 0 1\n1 0 1", "more than 2 x 2 numbers"}};
  for (const auto& [arguments, input, message] : cases) {
    const Outcome outcome = myxo(arguments, input);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(message)) << arguments;
  }
  EXPECT_EQ(read("grid.bin"), "old");
  EXPECT_FALSE(std::filesystem::exists(path("output")));
}

}  // namespace
}  // namespace myxo::test
