#include "tests/compatibility/release.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "app/commands/list.hpp"
#include "app/commands/run.hpp"
#include "base/text.hpp"
#include "compute/tally.hpp"
#include "studio/run.hpp"
#include "studio/trust/trust.hpp"
#include "tests/compatibility/released_files.hpp"

namespace myxo::test {
namespace {

// The path of a file from this folder, which begins with its version.
Path from_version(const EmbeddedFile& file) {
  return Path(file.path).lexically_relative("tests/compatibility");
}

nlohmann::json printed_by(const std::function<void()>& command) {
  testing::internal::CaptureStdout();
  try {
    command();
  } catch (...) {
    testing::internal::GetCapturedStdout();
    throw;
  }
  return nlohmann::json::parse(testing::internal::GetCapturedStdout());
}

}  // namespace

std::vector<std::string> released_versions() {
  std::set<std::string> versions;
  for (const EmbeddedFile& file : released_files()) versions.insert(*from_version(file).begin());
  return {versions.begin(), versions.end()};
}

ReleaseFolder::ReleaseFolder(const std::string& version) {
  for (const EmbeddedFile& file : released_files()) {
    if (*from_version(file).begin() != version) continue;
    const Path copy = folder_.path() / from_version(file);
    std::filesystem::create_directories(copy.parent_path());
    std::ofstream(copy, std::ios::binary) << file.contents;
  }
  std::filesystem::current_path(folder_.path() / version);
}

ReleaseFolder::~ReleaseFolder() {
  std::error_code ignored;
  std::filesystem::current_path(previous_, ignored);
}

std::vector<nlohmann::json> read_json_lines(const Path& file) {
  std::istringstream text(read_text(file, UINT32_MAX));
  std::vector<nlohmann::json> values;
  for (std::string line; std::getline(text, line);) values.push_back(nlohmann::json::parse(line));
  return values;
}

nlohmann::json result_of_run(Device& device, const std::string& arguments) {
  Scene scene;
  RunOptions options;
  options.json = true;
  bool trusts = false;
  std::istringstream words(arguments);
  words >> scene.name;
  for (std::string flag; words >> flag;) {
    if (flag == "--trust") {
      trusts = true;
      continue;
    }
    std::string value;
    words >> value;
    if (flag == "--steps") {
      options.steps = std::stoull(value);
    } else if (flag == "--set") {
      scene.settings.push_back(Override::parse(value, {flag}));
    } else if (flag == "--load") {
      scene.loads.push_back(Override::parse(value, {flag}));
    } else if (flag == "--size" || flag == "--seed") {
      scene.settings.push_back({flag == "--size" ? "world.size" : "seed", value, {flag}});
    } else {
      throw Error::failure("a case cannot use the flag " + flag);
    }
  }
  const auto unpacked = unpack_if_trusted(scene, trusts, {});
  return printed_by([&] { run_command(device, scene, options); });
}

std::string hash_after_replay(Device& device, const std::string& snapshot) {
  Scene scene{snapshot};
  const auto unpacked = unpack_if_trusted(scene, true, {});
  Run run(device, scene);
  const std::uint64_t saved_step = run.simulation().steps_done();
  run.seek_towards(run.earliest_step());
  EXPECT_LT(run.simulation().steps_done(), saved_step);
  run.step(saved_step - run.simulation().steps_done());
  return in_hex(run.simulation().hash());
}

nlohmann::json parameters_of(Device& device, const std::string& scene) {
  const nlohmann::json listed = printed_by([&] { list_parameters(device, {scene}, true); });
  nlohmann::json parameters;
  for (const nlohmann::json& entry : listed.at("parameters")) parameters[entry.at("name")] = entry;
  return parameters;
}

}  // namespace myxo::test
