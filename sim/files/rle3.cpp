#include "sim/files/rle3.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <utility>

#include "base/text.hpp"
#include "sim/files/life_rule_3d.hpp"

namespace myxo {
namespace {

constexpr std::uint64_t largest_rle3_file = 200'000'000;
constexpr int longest_rle3_side = 4096;

class Rle3Reader {
 public:
  explicit Rle3Reader(const Path& file) : place_{file} {}

  Rle3Pattern read() {
    const std::string text = lower_case(read_text(place_.file, largest_rle3_file));
    bool has_begun = false;
    for (std::string_view line : split(text, '\n')) {
      ++place_.line;
      line = trim(line);
      if (!has_begun) {
        // Whatever comes before the first line is a title.
        has_begun = line == "3d" || (line.starts_with("3d") && line.find('=') != std::string_view::npos);
        if (has_begun) read_first_line(line.substr(2));
      } else if (line.starts_with('x')) {
        if (const std::size_t rule = line.find("rule"); rule != std::string_view::npos)
          pattern_.rule = LifeRule3d::parse(line.substr(line.find('=', rule) + 1), place_).text();
      } else if (!line.starts_with('#') && read_cells(line)) {
        return std::move(pattern_);
      }
    }
    if (!has_begun)
      throw Error::input({place_.file}, "no line begins with '3D version=1', as that of an .rle3 file does");
    throw Error::input({place_.file}, "the cells do not end with '!', so they may have been cut short");
  }

 private:
  int number_in(std::string_view text, const char* name, int least) const {
    const std::optional<int> number = parse_number<int>(text);
    if (number && *number >= least && *number <= longest_rle3_side) return *number;
    throw Error::input(place_, fmt::format("{} must be from {} to {}, not '{}'", name, least,
                                           longest_rle3_side, first_bytes(text, 40)));
  }

  void read_first_line(std::string_view line) {
    std::string pairs = replace_all(std::string(line), "\t", " ");
    for (const char* loose : {" =", "= ", ", "}) pairs = replace_all(pairs, loose, trim(loose));
    for (const std::string_view pair : split(pairs, ' ')) {
      const std::string_view key = pair.substr(0, pair.find('='));
      const std::string_view value = pair.substr(std::min(key.size() + 1, pair.size()));
      if (key == "version" && value != "1")
        throw Error::input(place_,
                           fmt::format("Myxo reads version 1, and this is '{}'", first_bytes(value, 40)));
      if (key == "size") pattern_.side = number_in(value, "size", 1);
      if (key != "pos") continue;
      const std::vector<std::string_view> parts = split(value, ',');
      if (parts.size() != 3) throw Error::input(place_, "pos must have three numbers");
      for (int axis = 0; axis < 3; ++axis) corner_[axis] = number_in(parts[axis], "each part of pos", 0);
    }
    at_ = corner_;
  }

  // Returns true at the end of the pattern.
  bool read_cells(std::string_view line) {
    for (const char letter : line) {
      if (letter == '!') return true;
      if (letter >= '0' && letter <= '9') {
        count_ = std::min((10 * count_) + letter - '0', longest_rle3_side + 1);
      } else if (letter != ' ' && letter != '\t') {
        advance(letter, std::max(std::exchange(count_, 0), 1));
      }
    }
    return false;
  }

  void advance(char letter, int count) {
    const std::size_t axis = letter == 'b' || letter == 'o' ? 0 : std::string_view(" $/").find(letter);
    if (axis > 2)
      throw Error::input(place_, "this line has something that is no cell",
                         "Cells are b and o. $ ends a row, / a plane, and ! the pattern.");
    if (letter == 'o') {
      if (std::max({at_.x + count - 1, at_.y, at_.z}) >= pattern_.side)
        throw Error::input(place_,
                           fmt::format("a live cell lies outside the grid of size {}", pattern_.side));
      pattern_.runs.push_back({at_, count});
    }
    int& coordinate = at_[static_cast<int>(axis)];
    coordinate = std::min(coordinate + count, pattern_.side);
    for (int lower = 0; std::cmp_less(lower, axis); ++lower) at_[lower] = corner_[lower];
  }

  Place place_;
  Rle3Pattern pattern_;
  glm::ivec3 corner_{0};
  glm::ivec3 at_{0};
  int count_ = 0;
};

std::vector<Rle3Pattern::Run> runs_of_live_cells(const Raster& raster) {
  std::vector<Rle3Pattern::Run> runs;
  const Size size = raster.size;
  for (int row = 0; row < size.rows(); ++row) {
    const double* cells = &raster.values[static_cast<std::size_t>(row) * size.width];
    for (int x = 0; x < size.width; ++x) {
      if (cells[x] == 0) continue;
      if (x == 0 || cells[x - 1] == 0) runs.push_back({{x, row % size.height, row / size.height}});
      ++runs.back().length;
    }
  }
  return runs;
}

// A world that is no cube lies in the middle of the grid.
glm::ivec3 corner_in_grid(Size world, int side) {
  return (side / 2) - (glm::ivec3(world.width, world.height, world.depth) / 2);
}

}  // namespace

Rle3Pattern Rle3Pattern::read(const Path& file) {
  return Rle3Reader(file).read();
}

std::vector<double> Rle3Pattern::placed_in(Size world, const Place& place) const {
  if (!world.is_3d()) throw Error::input(place, "this pattern has three dimensions, and the world has two");
  std::vector<double> values(world.cells());
  for (const Run& run : runs) {
    const glm::ivec3 at = run.first - corner_in_grid(world, side);
    if (std::min({at.x, at.y, at.z}) < 0 || at.x + run.length > world.width || at.y >= world.height ||
        at.z >= world.depth)
      throw Error::input(place, fmt::format("the pattern does not fit in a world of {}", world.text()),
                         fmt::format("Its own is {}.", Size{side, side, side}.text()));
    std::fill_n(&values[(((static_cast<std::size_t>(at.z) * world.height) + at.y) * world.width) + at.x],
                run.length, 1);
  }
  return values;
}

void write_rle3(const Path& file, const Raster& raster, const std::string& rule) {
  const std::vector<Rle3Pattern::Run> runs = runs_of_live_cells(raster);
  glm::ivec3 low = runs.empty() ? glm::ivec3(0) : runs.front().first;
  glm::ivec3 end = low;
  for (const auto& [first, length] : runs) {
    low = glm::min(low, first);
    end = glm::max(end, first + glm::ivec3(length, 1, 1));
  }
  const int side = std::max({raster.size.width, raster.size.height, raster.size.depth});
  const glm::ivec3 corner = low + corner_in_grid(raster.size, side);
  std::string text =
      fmt::format("3D version=1 size={} pos={},{},{}\nx={} y={} z={} rule={}\n", side, corner.x, corner.y,
                  corner.z, end.x - low.x, end.y - low.y, end.z - low.z, rule);
  std::size_t line_start = text.size();
  const auto add = [&](int count, char letter) {
    if (count == 0) return;
    if (text.size() - line_start > 64) line_start = (text += '\n').size();
    text += (count > 1 ? std::to_string(count) : "") + letter;
  };
  glm::ivec3 at = low;
  for (const auto& [first, length] : runs) {
    if (first.z > at.z) at = {low.x, low.y, at.z};
    if (first.y > at.y) at.x = low.x;
    add(first.z - at.z, '/');
    add(first.y - at.y, '$');
    add(first.x - at.x, 'b');
    add(length, 'o');
    at = first + glm::ivec3(length, 0, 0);
  }
  write_file(file, text + "!\n");
}

}  // namespace myxo
