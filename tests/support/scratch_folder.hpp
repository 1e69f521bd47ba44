#pragma once

#include <gmock/gmock.h>

#include "sim/files/raster.hpp"
#include "studio/opening.hpp"
#include "tests/support/child.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {

using Settings = std::vector<std::string>;  // Each is NAME=VALUE.

Scene scene_of(const std::string& name, const Settings& settings = {}, const Settings& loads = {});

double measure(Simulation& simulation, const std::string& name);

// A frame's red, green, blue and 255, as `myxo record` would paint it.
std::vector<std::uint8_t> paint_frame(Device& device, Simulation& simulation, Size size,
                                      bool economy = false);

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

// A scratch folder, and ways of getting models and data in and out through it as a user would.
class ScratchFolder {
 public:
  Path path(const std::string& name) const { return folder_.path() / name; }
  std::string write(const std::string& name, std::string_view contents) const;
  std::string read(const std::string& name) const;
  // Writes model.toml and, if there are any, its rules. Returns the model's path.
  std::string model(const std::string& toml, const std::string& rules = {}) const;
  // Writes these values to a file, and returns NAME=FILE to load it.
  std::string load(const std::string& name, const Raster& raster) const;

  std::vector<double> plane(Simulation& simulation, const std::string& name) const;
  // A row for each agent: id, x, y, heading, then its state.
  std::vector<std::vector<double>> agents(Simulation& simulation, const std::string& breed) const;

  // Runs a program from PATH in the folder, with no display.
  Outcome run(const std::vector<std::string>& command) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace myxo::test
