#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "app/window/panels/parameter_groups.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "sim/agents/model/model.hpp"
#include "sim/scene/scene_source.hpp"
#include "tests/app/window/fixture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test::window {
namespace {

using testing::ElementsAre;

// No scene has more to show than this one, and a test below checks that it fits in a real window.
constexpr const char* fullest_scene = "emergence";
constexpr std::size_t most_fields = 7;

struct Controls {
  Parameters parameters;
  std::vector<std::string> tools_and_buttons;
};

// A model is only read, which is far quicker than compiling it.
Controls controls_of(const std::string& scene) {
  Controls controls;
  SceneSource source(Scene{scene});
  if (source.kind->name != "Agents") return {make_simulation(cpu_device(), {scene})->parameters()};
  const agents::Model model(source.file.value(), controls.parameters);
  controls.tools_and_buttons = model.part_names();
  for (const auto& [name, rule] : model.buttons) controls.tools_and_buttons.push_back(name);
  return controls;
}

TEST(FirstScreen, EveryBuiltInSceneHasMainParametersAndPlainLabelsThatDiffer) {
  std::vector<std::string> scenes = built_in_scene_names();
  scenes.emplace_back("starter/moths");
  for (const std::string& scene : scenes) {
    SCOPED_TRACE(scene);
    const auto [parameters, tools_and_buttons] = controls_of(scene);
    const ParameterGroups groups(parameters);
    EXPECT_EQ(groups.main, parameters.main());
    EXPECT_THAT(groups.main.size(), testing::AnyOf(2, 3));
    EXPECT_LE(groups.fields.size(), most_fields);

    std::multiset<std::string> shown{"seed", "view.speed"};
    for (const auto& part :
         {groups.main, groups.rules, groups.world, groups.breeds, groups.planes, groups.view})
      shown.insert(part.begin(), part.end());
    for (const std::string& field : groups.fields)
      shown.insert({field + ".evaporation", field + ".diffusion"});

    std::set<std::string> labels{
        "Play", "Record", "Move",         "Eraser",         "Undo",        "Copy",      "Paste",  "Stamp",
        "Turn", "Flip",   "Brush radius", "Brush strength", "Evaporation", "Diffusion", "Length", "Key"};
    for (const std::string& name : tools_and_buttons)
      EXPECT_TRUE(labels.insert(as_label(name)).second) << name;
    // This matches labels such as "Diffuse4", "Own_runs" and "Trail.drop".
    const std::regex like_code("[a-z][0-9]|[_.]");
    for (const Parameter& parameter : parameters.all()) {
      const std::string label = label_of(parameter);
      EXPECT_EQ(shown.count(parameter.name), parameter.name.starts_with("picture.") ? 0 : 1)
          << parameter.name;
      EXPECT_TRUE(labels.insert(label).second) << label;
      EXPECT_FALSE(std::regex_search(label, like_code)) << label;
    }
  }
}

TEST(FirstScreen, ASceneWithNoMarksShowsItsOwnParametersAndThenWhatItStartsWith) {
  const ScratchFolder scratch;
  const auto main_of = [](const std::string& scene) {
    return ParameterGroups(controls_of(scene).parameters).main;
  };
  EXPECT_THAT(main_of(scratch.model(R"(
    fields.scent = {}
    breeds.mote.density = 0.1
    params.wind.value = [0, 0]
    params.tint = { value = "#ff0000", effect = "view" }
    params.wander.value = 3)")),
              ElementsAre("wander", "mote.count"));
  EXPECT_THAT(main_of(scratch.write("soup.toml", "[life]")),
              ElementsAre("life.rule", "life.density", "life.soup_size"));
  EXPECT_THAT(main_of(scratch.write("domino.rle", "2o!")), ElementsAre("life.rule"));
}

TEST_F(Window, ARememberedSizeIsReducedToFitTheMonitorButAGivenOneIsNot) {
  const TemporaryFolder data;
  std::filesystem::create_directories(data.path() / "myxo/window");
  write_file(data.path() / "myxo/window/settings.toml", "size = '9000x9000'\n");
  glm::ivec2 fitted(0);
  {
    Child program(
        {"env", "XDG_DATA_HOME=" + data.path().string(), "myxo", "life", "--size=32x32", "--paused"},
        screen().name());
    ASSERT_TRUE(eventually([&] { return screen().window_of(program.id()).has_value(); }, 180))
        << program.errors();
    fitted = screen().capture(screen().window_of(program.id()).value()).size;
  }
  if (std::getenv("MYXO_TEST_DISPLAY") != nullptr) GTEST_SKIP() << "The size of this display is not known.";
  // The display is 1600 by 1000.
  EXPECT_EQ(fitted, glm::ivec2(1600, 960));
  const DrivenWindow window(screen(), {"life", "--size=32x32", "--paused"}, {800, 990});
  EXPECT_EQ(window.capture().size, glm::ivec2(800, 990));
}

TEST_F(Window, TheFullestSceneShowsAllItsFieldsWithoutScrollingAndTheTimelineKeepsRowsInLine) {
  const ParameterGroups groups(controls_of(fullest_scene).parameters);
  ASSERT_EQ(groups.fields.size(), most_fields);
  // A desktop's panel and the title bar leave about this much of 1366 by 768.
  const DrivenWindow window(screen(), {fullest_scene, "--size=32x32", "--paused"}, {1366, 700});
  const Screenshot shown = window.capture_when_idle();
  // The last slider with a bar that reaches this far is that of the last field's diffusion, which is 1.
  const Box last_bars = shown.extent_of({84, 214, 186}, {{318, 240}, {322, window.sidebar().high.y}});
  window.type_into({300, last_bars.high.y - 10}, "0.25");
  EXPECT_THAT(diagnostics_of(window), testing::HasSubstr(groups.fields.back() + ".diffusion=0.25"));

  // Between the labels and the controls there is a strip of bare panel, in the seed's row as in the speed's.
  window.press("ctrl+t");
  window.point_away();
  const Screenshot keyed = window.capture_when_idle();
  const int speed_row = keyed.extent_of({84, 214, 186}, {{10, 90}, {20, 220}}).high.y + 22;
  const auto left_of_control = [&](int y) {
    int x = 145;
    while (x < 300 && keyed.at({x, y}) == keyed.at({4, y})) ++x;
    return x;
  };
  EXPECT_LT(left_of_control(speed_row), 200);
  EXPECT_EQ(left_of_control(speed_row + 29), left_of_control(speed_row));
}

}  // namespace
}  // namespace myxo::test::window
