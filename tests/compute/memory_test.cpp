#include "base/text.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(Memory);

TEST_P(Memory, BuffersOfAnySizeStartAtZeroAndCanBeFilled) {
  for (const std::size_t size : {1, 6, 16, 1000, 4099}) {
    Buffer buffer = device().buffer(size);
    EXPECT_THAT(buffer.read<std::uint8_t>(size), Each(0));
    buffer.fill(0xA5);
    EXPECT_THAT(buffer.read<std::uint8_t>(size), Each(0xA5));
  }
}

TEST_P(Memory, BuffersAreWrittenReadAndCopiedInPart) {
  Buffer buffer = device().buffer_of<int>({1, 2, 3, 4, 5});
  buffer.write<int>({30, 40}, 2);
  EXPECT_THAT(buffer.read<int>(3, 1), ElementsAre(2, 30, 40));
  buffer.copy_from(device().buffer_of<int>({7}));
  Buffer shorter = device().buffer(12);
  shorter.copy_from(buffer);
  EXPECT_THAT(shorter.read<int>(3), ElementsAre(7, 2, 30));
}

TEST_P(Memory, TransfersThatDoNotFitAreRefused) {
  Buffer buffer = device().buffer(8);
  EXPECT_EQ(error_from([&] { buffer.read<int>(2, 1); }), "8 bytes at 4 lie outside a buffer of 8");
  EXPECT_EQ(error_from([&] { buffer.write<int>({1}, 3); }), "4 bytes at 12 lie outside a buffer of 8");
  const std::array<std::byte, 5> bytes{};
  EXPECT_EQ(error_from([&] { device().image({2, 3}).write(bytes); }), "5 bytes do not match an image of 2x3");
}

TEST_P(Memory, BuffersReleaseThemselves) {
  const std::uint64_t before = device().allocated_memory();
  {
    Buffer first = device().buffer(1000);
    Buffer second = device().buffer(24);
    EXPECT_EQ(device().allocated_memory(), before + 1024);
    second = std::move(first);
    EXPECT_EQ(device().allocated_memory(), before + 1000);
    device().resize(second, 300);
    EXPECT_EQ(device().allocated_memory(), before + 300);
  }
  EXPECT_EQ(device().allocated_memory(), before);
}

TEST_P(Memory, BuffersImagesKernelsAndEventsOutliveTheirDevice) {
  auto owner = std::make_unique<Device>(open_private_device());
  const Kernel add = compile_text(*owner, R"(
KERNEL void add(GLOBAL float* sum, IMAGE_IN image) { sum[0] += read_pixel(image, 0, 0).y; })")
                         .kernel("add");
  const Buffer sum = owner->buffer(4);
  Image image = owner->image({1, 1, PixelFormat::rgba32f});
  const std::array pixel{1.0F, 2.5F, 3.0F, 4.0F};
  image.write(std::as_bytes(std::span(pixel)));
  const Event event = add.launch_with_event(one_item, sum, image);
  owner.reset();

  event.wait();
  add.launch(one_item, sum, image);
  EXPECT_EQ(sum.read_one<float>(), 5);
}

TEST_P(Memory, TooLargeARequestIsBadInputThatSaysWhatIsNeededAndFree) {
  const std::uint64_t all = device().info().memory;
  const std::uint64_t before = device().allocated_memory();
  EXPECT_NO_THROW(device().require_memory("a dish", std::array<std::uint64_t, 2>{1000, 2000}));
  EXPECT_THAT([&] { device().require_memory("an ocean", std::array{all, all}); },
              testing::Throws<Error>(testing::Property(&Error::is_bad_input, true)));
  EXPECT_THAT(error_from([&] { device().require_memory("an ocean", std::array{all, all}); }),
              AllOf(HasSubstr("an ocean needs " + format_bytes(2 * all) + " of memory"),
                    HasSubstr(device().description()), testing::ContainsRegex("has [0-9.]+ [kMG]B free")));
  EXPECT_EQ(device().allocated_memory(), before);
}

TEST_P(Memory, MemoryAboutToBeReleasedCountsButNoBufferMayExceedTheLargest) {
  const std::uint64_t largest = device().info().largest_buffer;
  const std::vector<std::uint64_t> pieces(device().info().memory / largest + 1, largest);
  EXPECT_THROW(device().require_memory("a sea", pieces), Error);
  EXPECT_NO_THROW(device().require_memory("a sea", pieces, pieces.size() * largest));
  EXPECT_THAT(error_from([&] { device().require_memory("a slab", std::array{largest + 1}, 2 * largest); }),
              HasSubstr("in pieces of at most " + format_bytes(largest)));
}

}  // namespace
}  // namespace myxo::test
