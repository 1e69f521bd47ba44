// What a P system says at its halt, and the labels in its picture.

#include <glm/vec4.hpp>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/camera.hpp"
#include "sim/interfaces/inspector.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class WordedAnswers : public testing::Test, protected ScratchFolder {
 protected:
  static std::string answer_of(const Scene& scene) {
    const auto world = open_simulation(cpu_device(), scene);
    EXPECT_EQ(world->inspector()->answer(), std::nullopt);
    world->step(1000);
    return world->inspector()->answer().value();
  }

  // The system ends with two cells that hold `made`, and sends out `sent`.
  std::string system_with(std::string_view comments, std::string_view made = "b",
                          std::string_view sent = "c{1}") const {
    return write("a.pli", fmt::format("@model<membrane_division>\nn = 2.5;\n{0}\ndef main() {{\n"
                                      "@mu = [ go [a]'cell ]'skin;\n[a]'cell --> [{1}] [{1}];\n"
                                      "[go]'skin --> {2} [];\n}}",
                                      comments, made, sent));
  }
};

TEST_F(WordedAnswers, EachBuiltInSystemWordsItsOwn) {
  EXPECT_EQ(answer_of(scene_of("membranes-queens", {"n=5"})), "10 solutions");
  EXPECT_EQ(answer_of(scene_of("membranes-subset-sum", {"n=5", "target=25"})), "2 ways to make 25");
  EXPECT_EQ(answer_of(scene_of("membranes-sat", {"n=3", "m=1"})), "Satisfiable, in 7 ways");
  EXPECT_EQ(answer_of(scene_of("membranes-sat", {"n=3", "m=60"})), "Not satisfiable");
  // One of the eight cells has a gene that kills it.
  EXPECT_EQ(answer_of(scene_of("membranes", {"generations=3"})), "A tissue of 7 cells");
  EXPECT_EQ(answer_of(scene_of("membranes-pond", {"days=1"})), "2 cells, and 1 bubble of oxygen");
}

TEST_F(WordedAnswers, ASystemWithNoWordingSaysItsVerdictItsSolutionsOrWhatItSentOut) {
  EXPECT_EQ(answer_of({system_with("", "solution", "yes")}), "Yes: 2 solutions");
  EXPECT_EQ(answer_of({system_with("", "b", "No")}), "No");
  EXPECT_EQ(answer_of({system_with("")}), "Sent out: c{1}");
  EXPECT_EQ(answer_of({system_with("", "b", "#")}), "3 membranes, and nothing sent out");
}

TEST_F(WordedAnswers, TheFirstWordingThatAppliesIsFilledIn) {
  EXPECT_EQ(
      answer_of({system_with("/* @answer if {a}: no */\n// /* @answer nor this */\n"
                             "  // @answer if {b}: {'cell} cell(s), {c{1}} égg(s), {c{7}} %s, n = {n}")}),
      "2 cells, 1 égg, 0 %s, n = 2.5");
  for (const auto& [comment, message] : {std::pair{"/* @answer {cell} */", "a.pli:3:13: 'cell' is a label"},
                                         {"/* @answer {goo} */", "Did you mean 'go'?"},
                                         {"/* @answer {c{n}} */", "must be numbers"},
                                         {"/* @answer {} */", "there is no object"},
                                         {"/* @answer {b */", "never closed"},
                                         {"/* @answer if {b} x */", "expected ':'"},
                                         {"/* @answer */", "has no words"},
                                         {"/* @answer a\nb */", "must end on its own line"}}) {
    const std::string file = system_with(comment);
    EXPECT_THAT(error_from([&] { make_simulation(cpu_device(), {file}); }), HasSubstr(message));
  }
}

TEST_F(WordedAnswers, RunPrintsTheAnswerOnlyAtTheHalt) {
  system_with("/* @answer {b} \"b\" */");
  EXPECT_THAT(run({"myxo", "run", "a.pli"}).output, testing::EndsWith("\nanswer               2 \"b\"\n"));
  EXPECT_EQ(nlohmann::json::parse(run({"myxo", "run", "a.pli", "--json"}).output).at("answer"), "2 \"b\"");
  EXPECT_TRUE(nlohmann::json::parse(run({"myxo", "run", "a.pli", "--json", "--steps", "0"}).output)
                  .at("answer")
                  .is_null());
}

MYXO_ON_EACH_DEVICE(MembraneLabels);

TEST_P(MembraneLabels, GrowWithTheirTextAndNeedRoom) {
  const ScratchFolder scratch;
  // A chain that is more than 8 deep turns the picture into a map.
  for (const std::string chain : {"", "[[[[[[[[[]'z]'z]'z]'z]'z]'z]'z]'z]'z"}) {
    const auto pale_pixels = [&](std::string_view membrane, bool has_labels, int side) {
      const std::string file = scratch.write(
          "a.pli",
          fmt::format("@model<membrane_division> def main() {{ @mu = [{} {}]'s; }}", membrane, chain));
      const auto world = open_simulation(device(), scene_of(file, {"view.style=plain"}));
      world->parameters().set("view.labels", has_labels);
      Buffer light = device().buffer(sizeof(glm::vec4) * side * side);
      const Buffer colour_map = device().buffer(sizeof(glm::vec4) * 256);
      world->paint({Camera::from(world->parameters()).view(world->size(), {side, side}), light, colour_map});
      return std::ranges::count_if(light.read<glm::vec4>(std::size_t{1} * side * side), [](glm::vec4 pixel) {
        return std::min({pixel.x, pixel.y, pixel.z}) > 0.4F;
      });
    };
    EXPECT_EQ(pale_pixels("[]'m", false, 300), 0);
    EXPECT_EQ(pale_pixels("[]'m", true, 16), 0);
    const auto plain = pale_pixels("[]'m", true, 300);
    EXPECT_GT(plain, 0);
    EXPECT_GT(pale_pixels("+[]'m", true, 300), plain);
    EXPECT_GT(pale_pixels("[]'mmm", true, 300), plain);
  }
}

}  // namespace
}  // namespace myxo::test
