#pragma once

#include <nlohmann/json.hpp>

#include "base/temporary_folder.hpp"
#include "compute/device.hpp"

// This file's source is the only part of these tests that calls into Myxo. It works in the tests' own
// process, where each model is compiled once, because starting the program for every case would take minutes.
namespace myxo::test {

// The versions that have a folder here, such as "1.0.0".
std::vector<std::string> released_versions();

// A scratch copy of one release's files. It is the current folder while this lives, as the cases expect.
class ReleaseFolder {
 public:
  explicit ReleaseFolder(const std::string& version);
  ReleaseFolder(const ReleaseFolder&) = delete;
  ReleaseFolder& operator=(const ReleaseFolder&) = delete;
  ~ReleaseFolder();

 private:
  TemporaryFolder folder_;
  Path previous_ = std::filesystem::current_path();
};

// A file with one JSON value on each line.
std::vector<nlohmann::json> read_json_lines(const Path& file);

// What `myxo run ARGUMENTS --json` prints. If `--steps` is given twice, the last counts.
nlohmann::json result_of_run(Device& device, const std::string& arguments);
// The hash that a snapshot comes back to when it is rewound to its start and stepped forwards again.
std::string hash_after_replay(Device& device, const std::string& snapshot);
// What `myxo list SCENE --json` says of each parameter, by name.
nlohmann::json parameters_of(Device& device, const std::string& scene);

}  // namespace myxo::test
