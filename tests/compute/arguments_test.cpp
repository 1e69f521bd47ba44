#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <numeric>

#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

MYXO_ON_EACH_DEVICE(Arguments);

TEST_P(Arguments, IntegersOfEveryWidthKeepTheirValueAndSign) {
  const Kernel widen = compile_text(device(), R"(
KERNEL void widen(char a, ulong b, uchar c, short d, long e, ushort f, int g, uint h, GLOBAL long* out) {
  out[0] = a; out[1] = (long)b; out[2] = c; out[3] = d; out[4] = e; out[5] = f; out[6] = g; out[7] = h;
})")
                           .kernel("widen");
  const Buffer out = device().buffer(64);
  widen.launch(one_item, std::int8_t{-128}, std::uint64_t{0xFEDCBA9876543210}, std::uint8_t{255},
               std::int16_t{-32768}, std::int64_t{-0x123456789ABCDEF}, std::uint16_t{65535},
               std::int32_t{-2000000001}, std::uint32_t{4000000001}, out);
  EXPECT_THAT(out.read<std::int64_t>(8),
              ElementsAre(-128, static_cast<std::int64_t>(0xFEDCBA9876543210), 255, -32768,
                          -0x123456789ABCDEF, 65535, -2000000001, 4000000001));
}

TEST_P(Arguments, FloatsAndDoublesKeepEveryBit) {
  // OpenCL leaves doubles to the driver's choice, and Myxo's own kernels have none.
  if (!device().try_compile(Source().append("double.cl", "typedef double Wide;")).compiled())
    GTEST_SKIP() << "This device has no doubles.";
  const Kernel widen = compile_text(device(), R"(
KERNEL void widen(float a, double b, GLOBAL double* out) { out[0] = a; out[1] = b; })")
                           .kernel("widen");
  const Buffer out = device().buffer(16);
  widen.launch(one_item, -0.1F, std::numbers::pi, out);
  EXPECT_THAT(out.read<double>(2), ElementsAre(-0.1F, std::numbers::pi));
}

TEST_P(Arguments, VectorsQuaternionsAndMatricesKeepTheirOrder) {
  // The bytes in between put each wide argument at an offset that needs padding.
  const Kernel list = compile_text(device(), R"(
FUNCTION void put(GLOBAL float* out, float4 v) { out[0] = v.x; out[1] = v.y; out[2] = v.z; out[3] = v.w; }
KERNEL void list(uchar a, float2 pair, float4 four, uchar b, Quat turn, Mat4 matrix, GLOBAL float* out) {
  put(out, make_float4(a, b, pair.x, pair.y));
  put(out + 4, four);
  put(out + 8, make_float4(turn.w, turn.x, turn.y, turn.z));
  for (int i = 0; i < 4; ++i) put(out + 12 + 4 * i, matrix.columns[i]);
})")
                          .kernel("list");
  const glm::mat4 matrix(glm::vec4(12, 13, 14, 15), glm::vec4(16, 17, 18, 19), glm::vec4(20, 21, 22, 23),
                         glm::vec4(24, 25, 26, 27));
  std::vector<float> expected(28);
  std::iota(expected.begin(), expected.end(), 0.0F);
  const Buffer out = device().buffer(expected.size() * sizeof(float));
  list.launch(one_item, std::uint8_t{0}, glm::vec2(2, 3), glm::vec4(4, 5, 6, 7), std::uint8_t{1},
              glm::quat(8, 9, 10, 11), matrix, out);
  EXPECT_EQ(out.read<float>(expected.size()), expected);
}

TEST_P(Arguments, StructsAndRawBytesFitAParameterOfTheirSize) {
  struct Padded {
    std::uint8_t small;
    std::int64_t large;
    float real;
  };
  const Kernel unpack = compile_text(device(), R"(
typedef struct { uchar small; long large; float real; } Padded;
typedef struct { uchar bytes[3]; } Three;
KERNEL void unpack(Three three, Padded padded, int number, GLOBAL long* out) {
  for (int i = 0; i < 3; ++i) out[i] = three.bytes[i];
  out[3] = padded.small; out[4] = padded.large; out[5] = (long)padded.real; out[6] = number;
})")
                            .kernel("unpack");
  const std::array three{std::byte{1}, std::byte{2}, std::byte{250}};
  const std::array number{-77};
  const Buffer out = device().buffer(56);
  unpack.launch(one_item, std::span<const std::byte>(three), Padded{200, -5000000000, 64},
                std::as_bytes(std::span(number)), out);
  EXPECT_THAT(out.read<std::int64_t>(7), ElementsAre(1, 2, 250, 200, -5000000000, 64, -77));
}

TEST_P(Arguments, AnEmptyBufferIsANullPointer) {
  const Kernel peek = compile_text(device(), R"(
KERNEL void peek(GLOBAL const int* maybe, GLOBAL int* out) { out[0] = maybe ? maybe[1] : -1; })")
                          .kernel("peek");
  const Buffer out = device().buffer(4);
  peek.launch(one_item, device().buffer_of<int>({5, 6}), out);
  EXPECT_EQ(out.read_one<int>(), 6);
  peek.launch(one_item, device().buffer(0), out);
  EXPECT_EQ(out.read_one<int>(), -1);
}

TEST_P(Arguments, ImagesOfBothFormatsAreReadAndWritten) {
  const Kernel mirror = compile_text(device(), R"(
KERNEL void mirror(IMAGE_IN from, IMAGE_OUT to, int width, int height) {
  int x = global_x(), y = global_y();
  if (x < width && y < height) write_pixel(to, width - 1 - x, y, read_pixel(from, x, y));
})")
                            .kernel("mirror");
  constexpr int width = 37;
  constexpr int height = 5;
  std::vector<std::uint8_t> bytes(std::size_t{4} * width * height);
  std::iota(bytes.begin(), bytes.end(), 0);
  Image narrow = device().image({width, height, PixelFormat::rgba8});
  const Image wide = device().image({width, height, PixelFormat::rgba32f});
  const Image narrow_again = device().image({width, height, PixelFormat::rgba8});
  narrow.write(std::as_bytes(std::span(bytes)));
  mirror.launch(Range::plane(width, height), narrow, wide, width, height);
  mirror.launch(Range::plane(width, height), wide, narrow_again, width, height);

  std::vector<float> floats(bytes.size());
  wide.read(std::as_writable_bytes(std::span(floats)));
  for (int i = 0; i < 4 * width * height; ++i) {
    const int x = i / 4 % width;
    // OpenCL allows this conversion an error of 1.5 units in the last place.
    ASSERT_FLOAT_EQ(floats[i], static_cast<float>(bytes[i + 4 * (width - 1 - 2 * x)]) / 255) << i;
  }
  std::vector<std::uint8_t> returned(bytes.size());
  narrow_again.read(std::as_writable_bytes(std::span(returned)));
  EXPECT_EQ(returned, bytes);
}

TEST_P(Arguments, OnlyByteImagesClampWhatIsWrittenToThem) {
  const Kernel copy = compile_text(device(), R"(
KERNEL void copy(IMAGE_IN from, IMAGE_OUT to) { write_pixel(to, 0, 0, read_pixel(from, 0, 0)); })")
                          .kernel("copy");
  const std::array pixel{-3.0F, 0.2F, 1.0F, 1e9F};
  Image from = device().image({1, 1, PixelFormat::rgba32f});
  const Image wide = device().image({1, 1, PixelFormat::rgba32f});
  const Image narrow = device().image({1, 1, PixelFormat::rgba8});
  from.write(std::as_bytes(std::span(pixel)));
  copy.launch(one_item, from, wide);
  copy.launch(one_item, from, narrow);
  std::array<float, 4> floats{};
  std::array<std::uint8_t, 4> bytes{};
  wide.read(std::as_writable_bytes(std::span(floats)));
  narrow.read(std::as_writable_bytes(std::span(bytes)));
  EXPECT_EQ(floats, pixel);
  EXPECT_THAT(bytes, ElementsAre(0, 51, 255, 255));
}

TEST_P(Arguments, FixedAndPerItemLocalArraysAreSharedByAGroupAndDoNotOverlap) {
  // The first array's odd size would leave the second misaligned if they were simply packed.
  const Kernel reverse = compile_text(device(), R"(
KERNEL void reverse(LOCAL_ARRAY(uchar) marks, LOCAL_ARRAY(ulong) items, LOCAL_ARRAY(uint) more,
                    GLOBAL ulong* out) {
  if (local_x() < 3) marks[local_x()] = (uchar)(10 * local_x() + group_x());
  items[local_x()] = (ulong)global_x() << 32;
  more[local_x()] = 1000 * local_x();
  group_barrier();
  uint opposite = group_width() - 1 - local_x();
  out[global_x()] = items[opposite] + more[opposite] + marks[local_x() % 3];
})")
                             .kernel("reverse");
  for (const std::uint64_t group : {8, 64}) {
    const Buffer out = device().buffer(3 * group * 8);
    reverse.launch({.x = 3 * group, .group_x = group}, LocalMemory::fixed(3), LocalMemory::per_item(8),
                   LocalMemory::per_item(4), out);
    std::vector<std::uint64_t> expected;
    for (std::uint64_t i = 0; i < 3 * group; ++i) {
      const std::uint64_t opposite = group - 1 - i % group;
      expected.push_back(((i - i % group + opposite) << 32) + 1000 * opposite + i % group % 3 * 10 +
                         i / group);
    }
    EXPECT_EQ(out.read<std::uint64_t>(expected.size()), expected);
  }
}

}  // namespace
}  // namespace myxo::test
