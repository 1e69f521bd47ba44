// Input that is vast, or past a limit of docs/reference/limits.md. No kernel is compiled for it.

#include <png.h>

#include "base/text.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/npy.hpp"
#include "sim/files/picture.hpp"
#include "sim/life/formats/pattern_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

// `{0}` stands for 1, 2 and so on, and `{1}` for the number before it.
std::string numbered(std::string_view form, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) text += fmt::format(fmt::runtime(form), number, number - 1);
  return text;
}

class InputLimits : public testing::Test, protected ScratchFolder {
 protected:
  std::string refusal(const std::string& toml, const std::string& rules = {}) const {
    return error_from([&] {
      SceneFile file(model(toml, rules));
      Parameters parameters;
      const agents::Model unused(file, parameters);
    });
  }

  std::string none_ = error_from([] {});
};

TEST_F(InputLimits, OfASceneAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"#" + std::string(250'000, ' '), "the limit for its kind is 250.0 kB"},
      {"[take]\n" + numbered("a{0}=1\n", 200'000), "the limit for its kind is 250.0 kB"},
      {"seed = 1\n" + numbered("a.", 100'000) + "a = 1", "model.toml:2: there are more than 16 dots"},
      {R"(a = { b = """x"""", )" + numbered("'a'.", 50'000) + "a = 1 }", "more than 16 dots"},
      {"[" + std::string(301, 'a') + "]", "model.toml:1: with its table's name, a key may have 300"},
      {"[fields.heat]\n" + numbered("a{0}=1\n", 25'000), "there is no setting 'fields.heat.a1'"},
      {numbered("[fields.f{0}]\n", 251), "a model may have 250 fields"},
      {"[globals]\n" + numbered("g{0} = 1\n", 251), "is up to 250 lines"},
      {"phases = [" + numbered("'diffuse',", 251) + "]\n[fields.heat]", "250 phases"},
      {"[params]\n" + numbered("p{0} = 1\n", 4097), "a model may have 4,096 parameters"},
      {"[breeds.ant]\nrounds = 101", "from 1 to 100"},
      {"world.size = [65537, 1]\n[fields.heat]", "from 1 to 65536"},
      {"breeds.ant.count = 2000000001", "to 2000000000"}};
  for (const auto& [toml, cause] : cases) EXPECT_THAT(refusal(toml), HasSubstr(cause));
  const std::string dots(99, '.');
  EXPECT_EQ(refusal(fmt::format("# '{0}\ntitle = \"\\\"{0}\"\nabout = '''\n'{0}\\'''\n[fields.heat]", dots)),
            none_);
}

TEST_F(InputLimits, ScenesExtendInAShortChainAndNeverInACircle) {
  write("1.toml", "[fields.heat]");
  for (int link = 2; link <= 20; ++link)
    write(fmt::format("{}.toml", link), fmt::format("extends = '{}.toml'", link - 1));
  EXPECT_EQ(refusal("extends = '19.toml'"), none_);
  EXPECT_THAT(refusal("extends = '20.toml'"), HasSubstr("more than 20 scenes extend one another"));

  std::filesystem::create_directory_symlink(".", path("here"));
  write("1.toml", "\nextends = '2.toml'");
  EXPECT_THAT(refusal("extends = 'model.toml'"), HasSubstr("model.toml:1: 'model.toml' extends itself"));
  EXPECT_THAT(refusal("extends = 'here/model.toml'"), HasSubstr("'here/model.toml' extends itself"));
  EXPECT_THAT(refusal("extends = '3.toml'"), HasSubstr("1.toml:2: '2.toml' extends itself"));
}

TEST_F(InputLimits, OfRuleCodeAreNamed) {
  const auto chain = [](int functions) {
    return "void f0() {}" + numbered("void f{0}() {{ f{1}(); }}", functions - 1);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {chain(1001), "the rules may have 1000 functions"},
      {std::string(201, 'a'), "a name or a number may have 200 characters"},
      {"#define A(x)" + numbered(" x", 1000) + "\n" + numbered("A()", 501), "too much code"},
      {numbered("#define M{0} M{1}\n", 101) + "M101", "too much code"},
      {"#if 1" + numbered("+1", 500) + "\n#endif", "this condition cannot be read"},
      {"void f() " + std::string(201, '{') + std::string(201, '}'), "nested too deeply"}};
  for (const auto& [rules, cause] : cases) EXPECT_THAT(refusal("[fields.heat]", rules), HasSubstr(cause));
  EXPECT_EQ(refusal("[fields.heat]", chain(300)), none_);
}

TEST_F(InputLimits, OfALifeRuleAreNamed) {
  const auto pattern = [](const std::string& text) {
    return error_from([&] { life::parse_pattern(text + "\no!", {}, 99); });
  };
  EXPECT_THAT(pattern("#r B" + std::string(1000, '/')), HasSubstr("has more than 1000 characters"));
  EXPECT_THAT(pattern(numbered("#r B3/S23\n", 101)), HasSubstr("the rule is given more than 100 times"));
  EXPECT_EQ(pattern(numbered("#r B3/S23\n", 100)), none_);
}

TEST_F(InputLimits, AVastPictureIsRefusedByItsHeading) {
  const auto png = [&](png_uint_32 width, png_uint_32 height) {
    write_grey_png(path("vast.png"), {{1, 1}, {0}});
    std::string bytes = read("vast.png");
    png_save_uint_32(reinterpret_cast<png_bytep>(&bytes[16]), width);
    png_save_uint_32(reinterpret_cast<png_bytep>(&bytes[20]), height);
    return write("vast.png", bytes);
  };
  const auto grey = [](const Path& file) { return error_from([&] { read_picture(file, 0); }); };
  EXPECT_THAT(grey(png(16385, 16384)), HasSubstr("is 16385x16384, and the limit is the area of 16384x16384"));
  EXPECT_THAT(grey(png(UINT32_MAX, UINT32_MAX)), HasSubstr("the picture is 4294967295x4294967295"));
  EXPECT_THAT(grey(png(1, 65537)), HasSubstr("with sides of up to 65536"));
  EXPECT_THAT(grey(write("empty.pgm", "P5 0 3 255 ")), HasSubstr("has no pixels"));
  EXPECT_THAT(error_from([&] { read_colour_picture(png(8193, 8192)); }), HasSubstr("the area of 8192x8192"));
}

TEST_F(InputLimits, AnArrayOfAnyOtherShapeIsRefusedForThat) {
  const auto array = [&](std::string_view shape, const std::string& data) {
    const std::string header = fmt::format("{{'descr': '>f8', 'fortran_order': True, 'shape': ({})}}", shape);
    return write("array.npy", "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data);
  };
  std::string columns;
  for (const char* start : {"\x3F\xF0", "\x40\x10", "\xBF\xF8", "\x40\x14", "\x40\x08", "\x40\x18"})
    columns += start + std::string(6, '\0');
  EXPECT_THAT(read_npy(array("2, 3", columns), {3, 2}).values, testing::ElementsAre(1, -1.5, 3, 4, 5, 6));
  for (const char* shape : {"3, 2", "6,", "2, 3, 1", "", "20000, 20000"}) {
    // The file has a hole for its 3.2 GB.
    std::filesystem::resize_file(array(shape, ""), 3'200'000'128);
    EXPECT_THAT(error_from([&] { read_npy(path("array.npy"), {3, 2}); }),
                HasSubstr(fmt::format("shape is ({}), and a world of 3x2 needs (2, 3)", shape)));
  }
}

TEST_F(InputLimits, ATableHasBoundedRowsAndExactFloats) {
  const auto table = [&](const std::string& text) {
    return agents::read_agent_table(write("ants.csv", text), {"ant", "Ant", {{"load", 0.0}}}, {9, 9});
  };
  EXPECT_THAT(error_from([&] { table("x,y\n\n" + std::string(16384, ',')); }),
              HasSubstr("ants.csv:3: a table may have 16384 columns"));
  EXPECT_THAT(table("x,y,load\n0,0,3.4028235e38\n0,0,7.038531e-26\n0,0,1e-99").state,
              testing::ElementsAre(0x7F7FFFFF, 0x15AE43FD, 0));
  EXPECT_THAT(error_from([&] { table("x,y,load\n0,0,1e39"); }), HasSubstr("load must be a number"));
  const std::string remarks =
      "remarks,x,y\n\"lost, at 1,2\",3,4\n\"a \"\"long\"\"\nstory\",5,6\n12\" long,7,8\n";
  EXPECT_THAT(table(remarks).bodies, testing::ElementsAre(testing::Field(&agents::Body::x, 3 << 16),
                                                          testing::Field(&agents::Body::x, 5 << 16),
                                                          testing::Field(&agents::Body::x, 7 << 16)));
  EXPECT_THAT(error_from([&] { table(remarks + ",9,0"); }), HasSubstr("ants.csv:6: x must be"));
}

}  // namespace
}  // namespace myxo::test
