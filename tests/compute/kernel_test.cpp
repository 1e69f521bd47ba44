#include <cmath>

#include "base/embedded.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;

constexpr std::string_view kernels = R"(
typedef struct { int low, high; } Span;
#define COUNTERS GLOBAL uint* counts, \
                 uint width
// KERNEL void commented_out(int nothing) {}
KERNEL void visit(COUNTERS, const uint height) {
  if (global_x() < width && global_y() < height) counts[global_y() * width + global_x()] += 1;
}
KERNEL void fussy(GLOBAL int* out, float rate, Span span, LOCAL_ARRAY(int) scratch) {
  scratch[0] = span.high - span.low;
  out[0] = (int)rate * scratch[0];
})";

struct Span {
  int low, high;
};

MYXO_ON_EACH_DEVICE(Kernels);

TEST_P(Kernels, TellTheirNameAndArgumentCount) {
  const Program program = compile_text(device(), kernels);
  EXPECT_EQ(program.kernel("visit").name(), "visit");
  EXPECT_EQ(program.kernel("visit").argument_count(), 3);
  EXPECT_EQ(program.kernel("fussy").argument_count(), 4);
  EXPECT_THAT(error_from([&] { program.kernel("commented_out"); }),
              HasSubstr("no kernel named commented_out"));
}

TEST_P(Kernels, RunInGroupsUpToTheirLargestAndNoLarger) {
  const Kernel visit = compile_text(device(), kernels).kernel("visit");
  const auto largest = static_cast<std::uint32_t>(visit.largest_work_group());
  ASSERT_GE(largest, Range{}.group_size());
  const Buffer counts = device().buffer(largest * sizeof(std::uint32_t));
  visit.launch({.x = largest, .group_x = largest}, counts, largest, 1U);
  EXPECT_THAT(counts.read<std::uint32_t>(largest), Each(1));
  for (const std::uint32_t group : {0U, largest + 1}) {
    EXPECT_EQ(error_from([&] { visit.launch({.group_x = group}, counts, largest, 1U); }),
              fmt::format("kernel visit runs in groups of 1 to {} items, not {}", largest, group));
  }
}

TEST_P(Kernels, VisitEachItemOnceWhenTheRangeIsNotWholeGroups) {
  const Kernel visit = compile_text(device(), kernels).kernel("visit");
  constexpr std::size_t cells = std::size_t{45} * 7;
  const Buffer counts = device().buffer(cells * sizeof(std::uint32_t));
  visit.launch(Range::plane(45, 7), counts, 45U, 7U);
  EXPECT_THAT(counts.read<std::uint32_t>(cells), Each(1));
}

TEST_P(Kernels, GiveEventsThatCanBeWaitedForAndTimed) {
  const Kernel visit = compile_text(device(), kernels).kernel("visit");
  constexpr std::size_t cells = std::size_t{256} * 64;
  const Buffer counts = device().buffer(cells * sizeof(std::uint32_t));
  const Event first = visit.launch_with_event(Range::plane(256, 64), counts, 256U, 64U);
  const Event second = visit.launch_with_event(Range::plane(256, 64), counts, 256U, 64U);
  first.wait();
  const double time = second.milliseconds();
  EXPECT_TRUE(time > 0 && std::isfinite(time)) << time;
  EXPECT_EQ(second.milliseconds(), time);
  EXPECT_THAT(counts.read<std::uint32_t>(cells), Each(2));
}

TEST_P(Kernels, DoNothingForNoItems) {
  const Kernel visit = compile_text(device(), kernels).kernel("visit");
  const Buffer counts = device().buffer(4);
  EXPECT_EQ(visit.launch_with_event(Range::line(0), counts, 1U, 1U).milliseconds(), 0);
  EXPECT_EQ(counts.read_one<std::uint32_t>(), 0);
}

TEST_P(Kernels, TakeArgumentsByNameInAnyOrder) {
  const Kernel fussy = compile_text(device(), kernels).kernel("fussy");
  const Buffer out = device().buffer(4);
  const Span span{2, 9};
  const float rate = 3;
  const LocalMemory scratch = LocalMemory::fixed(4);
  std::vector<NamedArgument> offered{{"scratch", scratch}, {"unused", rate}, {"span", span}, {"out", out}};
  EXPECT_EQ(error_from([&] { fussy.match(offered); }), "kernel fussy was given no argument named rate");
  offered.push_back({"rate", rate});
  std::vector<Argument> arguments;
  for (const std::size_t index : fussy.match(offered)) arguments.push_back(offered[index].value);
  fussy.launch_with_list(one_item, arguments);
  EXPECT_EQ(out.read_one<int>(), 21);
}

TEST_P(Kernels, NameThemselvesAndTheArgumentWhenALaunchIsWrong) {
  const Kernel fussy = compile_text(device(), kernels).kernel("fussy");
  const Buffer out = device().buffer(4);
  const Span span{2, 9};
  const LocalMemory scratch = LocalMemory::fixed(4);
  const auto refusal = [&](const auto&... values) {
    return error_from([&] { fussy.launch(one_item, values...); });
  };
  EXPECT_EQ(refusal(out, 3.0F),
            "kernel fussy takes 4 arguments and was given 2: argument 3 (span) is missing");
  EXPECT_EQ(refusal(out, 3.0F, span, scratch, 1),
            "kernel fussy takes 4 arguments and was given 5: argument 5 is one too many");
  EXPECT_EQ(refusal(out, 3.0, span, scratch),
            "kernel fussy, argument 2 (rate): expected float (4 bytes) and was given double (8 bytes)");
  EXPECT_EQ(refusal(out, 3, span, scratch),
            "kernel fussy, argument 2 (rate): expected float (4 bytes) and was given int (4 bytes)");
  EXPECT_EQ(refusal(out, 3.0F, std::array{1, 2, 3}, scratch),
            "kernel fussy, argument 3 (span): expected Span (8 bytes) and was given raw data (12 bytes)");
  EXPECT_EQ(refusal(device().image({1, 1}), 3.0F, span, scratch),
            "kernel fussy, argument 1 (out): expected buffer and was given image");
  EXPECT_EQ(refusal(out, 3.0F, span, out),
            "kernel fussy, argument 4 (scratch): expected local memory and was given buffer");
  EXPECT_THAT(refusal(out, 3.0F, span, LocalMemory::per_item(device().info().local_memory + 1)),
              AllOf(HasSubstr("kernel fussy, argument 4 (scratch)"), HasSubstr("of local memory")));

  EXPECT_EQ(out.read_one<int>(), 0);
  fussy.launch(one_item, out, 3.0F, span, scratch);
  EXPECT_EQ(out.read_one<int>(), 21);
}

TEST_P(Kernels, ReportCompileErrorsByFileAndLineDespiteIncludes) {
  Source source;
  source.append("rules/broken.cl",
                "#include \"compute/random.cl\"\n\nFUNCTION int f() { return unheard_of; }");
  const Program program = device().try_compile(source);
  EXPECT_FALSE(program.compiled());
  EXPECT_THAT(program.log(), AllOf(ContainsRegex("rules/broken\\.cl[:(]3[:)]"), HasSubstr("unheard_of")));
  EXPECT_THAT(error_from([&] { device().compile(source); }),
              AllOf(HasSubstr(device().description()), HasSubstr(program.log())));
}

TEST(Nvrtc, CompilesEveryKernelOfTheComputeLayer) {
  if (!why_no_nvrtc().empty()) GTEST_SKIP() << why_no_nvrtc();
  int compiled = 0;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("compute/")) continue;
    EXPECT_EQ(nvrtc_errors(Source(file.path)), "") << file.path;
    ++compiled;
  }
  EXPECT_GT(compiled, 0);
}

TEST(Nvrtc, ReportsErrorsByFileAndLine) {
  if (!why_no_nvrtc().empty()) GTEST_SKIP() << why_no_nvrtc();
  EXPECT_THAT(nvrtc_errors(Source().append("broken.cl", "\nint x = unheard_of;")), HasSubstr("broken.cl(2)"));
}

}  // namespace
}  // namespace myxo::test
