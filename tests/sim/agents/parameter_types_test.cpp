#include <png.h>

#include <array>

#include "sim/agents/language/emit/launcher.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* every_type = R"(
world.size = [1, 1]
layers.unused = {}
[params]
whole = { type = "int", value = -3 }
wind = { value = [0.5, -2], range = [-2, 2] }
flag.value = true
weights.value = [1, 2, 3, 4.5]
tint.value = "#ff0000"
spin = { type = "quat", value = [0, 0, 5, 5] }
mood = { value = "glad", choices = ["sad", "glad"] }
mixer.value = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]
blank = { type = "image", value = "" }
photo = { type = "image", value = "My Photo.PNG" }
stamp = { type = "image", value = "dot.png", effect = "view" }
share.value = 0.25
)";

// What each expression comes to in that model.
constexpr auto readings = std::to_array<std::pair<const char*, double>>({
    {"param(whole) + param(flag) + (param(mood) == mood_glad) + param(share)", -0.75},
    {"dot(param(wind), vec(10, 1))", 3},
    {"digits(param(weights))", 1234.5},
    {"digits(channels(param(tint)))", 1001},
    {"param(spin).z * param(spin).w + param(spin).x", 0.5},
    {"digits(rotate(param(spin), vec4(1, 0, 2, 3)))", 123},
    {"digits(rotate(third_of_a_turn(), vec4(1, 2, 3, 4)))", 3124},
    {"param(mixer).at[1][2]", 7},
    {"digits(transform(param(mixer), vec4(1, 0, 0, -2)))", -7000 - 1100 - 150 - 19},
    {"digits(channels(picture_at(w, param(photo), 0, 0)))", 1001},
    {"digits(channels(picture_at(w, param(photo), 0.5, 0.49)))", 101},
    {"digits(channels(picture_at(w, param(photo), 1, 0)))", 11},
    {"luminance(picture_at(w, param(photo), 0.1, 0.5))", 0.2159},
    {"luminance(picture_at(w, param(photo), 0.5, 1))", 0.2},
    {"luminance(picture_at(w, param(photo), 1, 1))", 1},
    {"luminance(picture_at(w, param(photo), 1.01, 1)) + luminance(picture_at(w, param(photo), 0, -0.01))", 0},
    {"luminance(picture_at(w, param(stamp), 0.5, 0.5))", 0.7152},
    {"luminance(picture_at(w, param(blank), 0.5, 0.5)) + picture_width(w, param(blank))", 0},
    {"10 * picture_width(w, param(photo)) + picture_height(w, param(photo))", 32},
});

// The pixels are 0xAABBGGRR.
void write_png(const Path& file, Size size, const std::vector<std::uint32_t>& pixels) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(size.width),
                  .height = static_cast<png_uint_32>(size.height),
                  .format = PNG_FORMAT_RGBA};
  ASSERT_NE(png_image_write_to_file(&image, file.c_str(), 0, pixels.data(), 0, nullptr), 0);
}

// The model with its pictures. All the tests share its rules, so a device compiles them once.
class Sampler : public ScratchFolder {
 public:
  Sampler() {
    write_png(path("My Photo.PNG"), {3, 2},
              {0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFF808080, 0x33FFFFFF, 0xFFFFFFFF});
    write_png(path("dot.png"), {1, 1}, {0xFF00FF00});
    std::string rules = R"(
      float digits(Vec4 v) { return 1000 * v.x + 100 * v.y + 10 * v.z + v.w; }
      Quat third_of_a_turn() { Quat q = {0.5, 0.5, 0.5, 0.5}; return q; }
      float measure_root(Patch self, World* w) { return luminance(picture_at(w, param(photo), sqrt(param(share)), 0)); }
      float measure_reading(Patch self, World* w) {)";
    for (std::size_t i = 0; i < readings.size(); ++i)
      rules += fmt::format("\nif (param(which) == {}) return {};", i, readings.at(i).first);
    file_ = model(std::string(every_type) + "which = { type = 'int', value = 0 }", rules + "\nreturn 0; }");
  }

  std::unique_ptr<Simulation> open(Device& device, const Settings& settings = {}) const {
    return open_simulation(device, scene_of(file_, settings));
  }

 private:
  std::string file_;
};

double reading(Simulation& simulation, std::size_t which) {
  simulation.parameters().set("which", static_cast<std::int64_t>(which));
  return measure(simulation, "reading");
}

MYXO_ON_EACH_DEVICE(ParameterTypes);

TEST_P(ParameterTypes, EveryOneReachesTheRules) {
  const auto simulation = Sampler().open(device());
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const auto [expression, expected] = readings.at(i);
    EXPECT_NEAR(reading(*simulation, i), expected, 5e-4) << expression;
  }
}

TEST_P(ParameterTypes, GiveTheSameBitsAsOnTheCpu) {
  const Sampler sampler;
  const Settings awkward{"spin=0.1,-0.7,0.3,0.2", "weights=0.1,0.01,1e-3,1e-35",
                         "mixer=.1,.2,.3,.4,.5,.6,.7,.8,.9,1.1,1.2,1.3,1.4,1.5,1.6,1.7"};
  const auto here = sampler.open(device(), awkward);
  const auto on_cpu = sampler.open(cpu_device(), awkward);
  for (std::size_t i = 0; i < readings.size(); ++i)
    EXPECT_EQ(reading(*here, i), reading(*on_cpu, i)) << readings.at(i).first;
}

TEST_P(ParameterTypes, ChangeWhileTheModelRuns) {
  const Sampler sampler;
  const auto simulation = sampler.open(device());
  Parameters& parameters = simulation->parameters();
  EXPECT_NEAR(measure(*simulation, "root"), 0.7152, 1e-4);
  parameters.set_from_text("wind", " [1, +2] ");
  EXPECT_EQ(reading(*simulation, 1), 12);

  // A file is read when it is named, and only then.
  write_png(sampler.path("My Photo.PNG"), {1, 1}, {0xFFFF0000});
  simulation->reset();
  EXPECT_NEAR(measure(*simulation, "root"), 0.7152, 1e-4);
  parameters.set_from_text("photo", sampler.path("My Photo.PNG").string());
  EXPECT_NEAR(measure(*simulation, "root"), 0.0722, 1e-4);
  EXPECT_NEAR(reading(*simulation, 16), 0.7152, 1e-4) << "the picture after it has moved with it";
  parameters.set_from_text("photo", "");
  EXPECT_EQ(measure(*simulation, "root"), 0);
}

TEST_P(ParameterTypes, AMeasureOfAPlaceInAPictureThatIsNotANumberHasNoValue) {
  const auto simulation = Sampler().open(device(), {"share=-1"});
  EXPECT_TRUE(std::isnan(measure(*simulation, "root")));
}

TEST(OwnParameters, EveryTypeCompilesUnderNvrtc) {
  if (const std::string reason = why_no_nvrtc(); !reason.empty()) GTEST_SKIP() << reason;
  const Sampler sampler;
  SceneFile file(sampler.path("model.toml"));
  Parameters parameters;
  const agents::Model model(file, parameters);
  EXPECT_EQ(nvrtc_errors(agents::whole_source(model)), "");
}

TEST(OwnParameters, AWrongValueIsRefusedAndTheOldOneStays) {
  const Sampler sampler;
  const auto simulation = sampler.open(cpu_device());
  Parameters& parameters = simulation->parameters();
  const std::string whole = sampler.read("My Photo.PNG");
  const std::vector<std::array<std::string, 3>> cases{
      {"wind", "1", "wind must be 2 numbers, such as 1,0, not '1'"},
      {"wind", "1,2,3", "must be 2 numbers"},
      {"wind", "1,", "must be 2 numbers"},
      {"wind", "1,2.5", "wind must be from -2 to 2 in each part, not 1,2.5"},
      {"weights", "1,2,nan,4", "in each part"},
      {"weights", "1,2,1e39,4", "in each part"},
      {"spin", "0,0,inf,1", "in each part"},
      {"spin", "0,0,0,-0", "spin is a rotation, so it cannot be all zeros"},
      {"mixer", "1,2,3,4", "mixer must be 16 numbers"},
      {"photo", sampler.path("my photo.png"), "my photo.png: cannot be read"},
      {"photo", sampler.path(""), "cannot be read"},
      {"photo", sampler.path("model.toml"), "is not a picture"},
      {"stamp", sampler.write("half.png", whole.substr(0, 50)), "damaged or cut short"},
      {"photo", sampler.write("vast.pgm", "P5 9000 9000 255\n0"),
       "the picture is 9000x9000, and the limit is"}};
  for (const auto& it : cases) {
    const Value before = parameters.at(it[0]).value;
    EXPECT_THAT(error_from([&] { parameters.set_from_text(it[0], it[1]); }),
                AllOf(HasSubstr(it[0]), HasSubstr(it[2])));
    EXPECT_EQ(to_text(parameters.at(it[0]).value), to_text(before));
  }
  EXPECT_NEAR(measure(*simulation, "root"), 0.7152, 1e-4);
}

TEST(OwnParameters, ARotationHasLengthOneAndItsTextGivesItBackExactly) {
  Parameters parameters;
  parameters.add({"spin", Numbers{Numbers::Shape::quat, {0, 0, 0, 1}}});
  const auto tidied = [&](const std::string& text) {
    parameters.set_from_text("spin", text);
    return to_text(parameters.at("spin").value);
  };
  EXPECT_EQ(tidied("0,3e-200,0,-4e-200"), "0,0.6,0,-0.8");
  EXPECT_EQ(tidied("0,0,1e38,1e38"), "0,0,0.7071068,0.7071068");
  const std::vector<std::uint32_t> words = random_words(400, 1);
  for (std::size_t i = 0; i < words.size(); i += 4) {
    const std::string once =
        tidied(fmt::format("{},-{},{},{}", words[i], words[i + 1], words[i + 2], words[i + 3]));
    EXPECT_EQ(tidied(once), once);
  }
}

TEST(OwnParameters, AMistakeInADeclarationGetsItsLine) {
  const ScratchFolder scratch;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.value = [1, 2, 3, 4, 5]", "3: as a list, a must have 2, 3, 4 or 16 numbers"},
      {"a = { type = 'vec2', value = 1 }", "3: a must be 2 numbers"},
      {"a = { type = 'int', value = [1, 2] }", "3: params.a.value must be a single value"},
      {"a.value = [[1, 2, 3], [4, 5, 6, 7, 8], [1, 2, 3, 4], [1, 2, 3, 4]]",
       "3: a list within params.a.value must be a matrix's row"},
      {"a = { type = 'vec3', value = [1, 2, 3] }", "3: a has three parts, and the world has two dimensions"},
      {"a = { type = 'quat', value = [0, 0, 0, 1], range = [0, 1] }", "3: a cannot have a range"},
      {"a = { type = 'int', value = 'b', choices = ['b'] }", "3: a has choices, so it takes no type"},
      {"a.value = 'cat.png'", "3: a must be a number, not the text 'cat.png'. Give it choices, or type"},
      {"a = { type = 'image', value = 3 }", "3: params.a.value must be text"},
      {"a = { type = 'image', value = 'cat.png' }", "3: a cannot take this file"}};
  for (const auto& [toml, message] : cases) {
    const std::string file = scratch.model("layers.unused = {}\n[params]\n" + toml);
    EXPECT_THAT(error_from([&] { open_simulation(cpu_device(), {file}); }),
                HasSubstr("model.toml:" + message));
  }
}

TEST(OwnParameters, PresetsAndFlagsSetThemAndTheListShowsThem) {
  const Sampler sampler;
  std::filesystem::create_directory(sampler.path("presets"));
  write_png(sampler.path("presets/Own.png"), {1, 1}, {0});
  sampler.write("presets/a.toml", "extends = '../model.toml'\n[params]\nwind = [1, 1]\nstamp = 'Own.png'");
  const Outcome outcome = sampler.run({"myxo", "list", "presets/a.toml", "--device", "cpu", "--set",
                                       "spin=0,2,0,0", "--set", "blank=dot.png"});
  EXPECT_THAT(
      outcome.output,
      AllOf(HasSubstr("wind = 1,1  (2 numbers, each -2 to 2)"), HasSubstr("spin = 0,1,0,0  (a quaternion"),
            HasSubstr("stamp = presets/Own.png  (a picture file)"), HasSubstr("photo = My Photo.PNG "),
            HasSubstr("blank = dot.png "), HasSubstr("15,16  (16 numbers)")))
      << outcome.errors;
}

}  // namespace
}  // namespace myxo::test
