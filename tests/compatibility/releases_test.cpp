// What each release did, it still does. README.md says how the expected values were made.

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "studio/trust/trust.hpp"
#include "tests/compatibility/release.hpp"
#include "tests/compatibility/released_files.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

using nlohmann::json;

// A later version may add keys and measures, and may change or drop none.
void expect_run_gives(Device& device, const std::string& arguments, const json& pinned) {
  SCOPED_TRACE("myxo run " + arguments);
  try {
    const json result = result_of_run(device, arguments);
    for (const auto& [key, value] : pinned.items()) {
      if (key == "measures") continue;
      EXPECT_EQ(result.value(key, json()), value) << key;
    }
    for (const auto& [name, value] : pinned.at("measures").items())
      EXPECT_EQ(result.at("measures").value(name, json()), value) << "the measure " << name;
  } catch (const Error& error) {
    ADD_FAILURE() << error.what();
  }
}

void expect_case_holds(Device& device, std::string arguments, const json& pinned) {
  // 1.0.0 read LifeHistory as plain Life, which was wrong. What it saved names that rule, and keeps its
  // reading.
  if (arguments.ends_with("cells=data/history.rle")) arguments += " --set life.rule=B3/S23";
  expect_run_gives(device, arguments + " --steps 0", pinned.at("start"));
  expect_run_gives(device, arguments, pinned.at("end"));
}

using CaseCheck = std::function<void(const std::string& arguments, const json& pinned)>;

void for_each_case(const std::string& group, const CaseCheck& check) {
  int count = 0;
  for (const std::string& version : released_versions()) {
    SCOPED_TRACE("release " + version);
    const ReleaseFolder folder(version);
    for (const json& pinned : read_json_lines("results/" + group + ".jsonl")) {
      check(pinned.at("run"), pinned);
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

void expect_group_holds(Device& device, const std::string& group) {
  for_each_case(group, std::bind_front(expect_case_holds, std::ref(device)));
}

std::string scene_in(const std::string& arguments) {
  return arguments.substr(0, arguments.find(' '));
}

// These looks of 1.0.0 were changed on purpose. The speed stays, as it decides on which step a keyframe
// falls.
bool was_restyled(const std::string& scene, const json& pinned) {
  if (pinned.at("name") == "view.colour_map") return scene.starts_with("life");
  return pinned.at("effect") == "view" && pinned.at("name") != "view.speed" &&
         (scene.starts_with("termites") || scene == "flocking-classic" || scene == "ants-classic" ||
          scene == "life-just-friends");
}

// HashLife goes faster and further than 1.0.0's ranges.
bool was_widened(const std::string& scene, const std::string& name) {
  return scene.starts_with("life") &&
         (name == "view.speed" || name == "view.zoom" || name == "view.x" || name == "view.y");
}

MYXO_ON_EACH_DEVICE(Compatibility);

TEST_P(Compatibility, BuiltInScenesKeepTheirParameters) {
  for (const std::string& version : released_versions()) {
    const ReleaseFolder folder(version);
    const bool is_first = version == "1.0.0";
    std::map<std::string, json> scenes;
    for (const json& pinned : read_json_lines("parameters.jsonl")) {
      const std::string name = pinned.at("name");
      for (const auto& [value, names] : pinned.at("defaults").items()) {
        for (const std::string_view part : split(names.get_ref<const std::string&>(), ' ')) {
          const std::string scene(part);
          SCOPED_TRACE(fmt::format("{} of {} in release {}", name, scene, version));
          if (!scenes.contains(scene)) scenes[scene] = parameters_of(device(), scene);
          const json parameter = scenes[scene].value(name, json::object());
          EXPECT_TRUE(parameter.value("value", json()) == json(value) ||
                      (is_first && was_restyled(scene, pinned)))
              << value;
          for (const char* key : {"type", "effect", "unit"})
            EXPECT_EQ(parameter.value(key, json()), pinned.at(key)) << key;
          // A list of choices may grow at its end.
          const std::string allowed = parameter.value("allowed", "");
          const std::string before = pinned.at("allowed");
          EXPECT_TRUE(allowed == before || (is_first && was_widened(scene, name)) ||
                      (pinned.at("type") == "choice" && allowed.starts_with(before + ", ")))
              << allowed;
        }
      }
    }
    EXPECT_EQ(scenes.size(), read_json_lines("results/scenes.jsonl").size());
  }
}

TEST_P(Compatibility, BuiltInScenesKeepTheirResults) {
  expect_group_holds(device(), "scenes");
}

TEST_P(Compatibility, EveryBranchOfTheBuiltInModelsKeepsItsResults) {
  expect_group_holds(device(), "branches");
}

TEST_P(Compatibility, UsersModelsAndTakesKeepTheirResults) {
  expect_group_holds(device(), "models");
}

TEST_P(Compatibility, CopiesOfReleasedModelsRunAsTheBuiltInOnesDid) {
  int copied = 0;
  for (const char* group : {"scenes", "branches"}) {
    for_each_case(group, [&](const std::string& arguments, const json& pinned) {
      const std::string scene = scene_in(arguments);
      std::string copy = "copies/" + scene + ".toml";
      if (!std::filesystem::exists(copy)) copy = "copies/" + scene + ".model";
      if (!std::filesystem::exists(copy)) return;
      expect_run_gives(device(), copy + arguments.substr(scene.size()), pinned.at("end"));
      ++copied;
    });
  }
  EXPECT_GT(copied, 0);
}

TEST_P(Compatibility, SavedFilesOpenGoOnAndRewindWithNoNewTrust) {
  for_each_case("saved", [&](const std::string& arguments, const json& pinned) {
    expect_case_holds(device(), arguments, pinned);
    const std::string file = scene_in(arguments);
    if (!file.ends_with(".myxo")) return;
    SCOPED_TRACE("rewinding " + file);
    EXPECT_EQ(json(hash_after_replay(device(), file)), pinned.at("start").at("hash"));
  });
}

// A case that ended as another does would not have reached the branch that it is there for.
TEST(CompatibilityCases, ForBranchesAllEndDifferently) {
  for (const std::string& version : released_versions()) {
    const ReleaseFolder folder(version);
    std::map<std::string, std::string> case_with_hash;
    for (const json& pinned : read_json_lines("results/branches.jsonl")) {
      const auto [other, is_new] = case_with_hash.emplace(pinned.at("end").at("hash"), pinned.at("run"));
      EXPECT_TRUE(is_new) << pinned.at("run") << " ends as does " << other->second;
    }
  }
}

// This asks only the list of digests, so it holds whether or not the built-in models still have these texts.
TEST(ReleasedRules, StayTrustedAndNoOtherTextIs) {
  int count = 0;
  for (const EmbeddedFile& file : released_files()) {
    const Path path(file.path);
    if (path.extension() != ".cl" && path.extension() != ".model") continue;
    const bool was_built_in = path.parent_path().filename() == "copies";
    const std::string text(file.contents);
    EXPECT_EQ(is_released_text(text), was_built_in) << path;
    EXPECT_EQ(is_built_in_text({"rules.cl", false, true, text}), was_built_in) << path;
    EXPECT_FALSE(is_built_in_text({"rules.cl", false, true, text + " "})) << path;
    count += static_cast<int>(was_built_in);
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace myxo::test
