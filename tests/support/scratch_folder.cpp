#include "tests/support/scratch_folder.hpp"

#include <algorithm>
#include <fstream>

#include "base/text.hpp"
#include "render/camera.hpp"
#include "render/painter.hpp"
#include "sim/files/npy.hpp"

namespace myxo::test {
namespace {

std::vector<Override> overrides(const Settings& settings) {
  std::vector<Override> result;
  result.reserve(settings.size());
  for (const std::string& setting : settings) result.push_back(Override::parse(setting, {setting}));
  return result;
}

}  // namespace

Scene scene_of(const std::string& name, const Settings& settings, const Settings& loads) {
  return {name, overrides(settings), overrides(loads)};
}

double measure(Simulation& simulation, const std::string& name) {
  for (const Measure& it : simulation.measures()) {
    if (it.name == name) return it.value;
  }
  throw Error::failure("there is no measure " + name);
}

std::vector<std::uint8_t> paint_frame(Device& device, Simulation& simulation, Size size, bool economy) {
  Buffer pixels = device.buffer(std::size_t{4} * size.width * size.height);
  const View view = Camera::from(simulation.parameters()).view(simulation.size(), size);
  Painter(device).paint(simulation, view, 1.0F / 30, economy, pixels);
  return pixels.read<std::uint8_t>(pixels.size());
}

std::string ScratchFolder::write(const std::string& name, std::string_view contents) const {
  // Tests write thousands of these, and write_file would wait for the disk each time.
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

std::string ScratchFolder::read(const std::string& name) const {
  return read_bytes(path(name), UINT32_MAX);
}

std::string ScratchFolder::model(const std::string& toml, const std::string& rules) const {
  if (rules.empty()) return write("model.toml", toml);
  write("rules.cl", rules);
  return write("model.toml", "rules = \"rules.cl\"\n" + toml);
}

std::string ScratchFolder::load(const std::string& name, const Raster& raster) const {
  write_npy(path(name + "-in.npy"), raster, ElementType::float32);
  return name + "=" + path(name + "-in.npy").string();
}

std::vector<double> ScratchFolder::plane(Simulation& simulation, const std::string& name) const {
  simulation.export_to(name, path("out.npy"));
  return read_npy(path("out.npy"), simulation.size()).values;
}

std::vector<std::vector<double>> ScratchFolder::agents(Simulation& simulation,
                                                       const std::string& breed) const {
  simulation.export_to(breed, path("out.csv"));
  const std::string text = read("out.csv");
  const auto lines = split(trim(text), '\n');
  std::vector<std::vector<double>> rows(lines.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::string_view cell : split(lines[i + 1], ','))
      rows[i].push_back(parse_number<double>(cell).value());
  }
  return rows;
}

Outcome ScratchFolder::run(const std::vector<std::string>& command) const {
  Child child(command, "", folder_.path());
  const int status = child.finish().value_or(-1);
  return {status, child.output(), child.errors()};
}

}  // namespace myxo::test
