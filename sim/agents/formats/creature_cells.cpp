#include "sim/agents/formats/creature_cells.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/text.hpp"

namespace myxo::agents {
namespace {

constexpr int letters_of_levels = 24;
// A new cell is the mean of a lattice of so many samples a side.
constexpr int samples_a_side = 4;

Error mistake_in_cells(const std::string& cause) {
  return Error::input({}, "its cells " + cause);
}

// Reads the level at `at`, and leaves `at` on its last letter.
int read_level(std::string_view text, std::size_t& at) {
  const std::size_t first = at;
  if (text[at] == '.' || text[at] == 'b') return 0;
  if (text[at] == 'o') return CreatureCells::full;
  const bool has_prefix = text[at] >= 'p' && text[at] <= 'y' && at + 1 < text.size();
  const int prefix = has_prefix ? letters_of_levels * (text[at++] - 'p' + 1) : 0;
  const int level = prefix + text[at] - 'A' + 1;
  if (text[at] >= 'A' && text[at] <= 'X' && level <= CreatureCells::full) return level;
  throw mistake_in_cells(fmt::format("have something that is no level at character {}", first + 1));
}

// Calls `visit(x, y, z, count, level)` for each run of cells, and returns the size of them all.
template <class Visit>
Size visit_runs(std::string_view text, int longest, const Visit& visit) {
  if (text.find('#') != std::string_view::npos)
    throw mistake_in_cells("have four dimensions, and Myxo runs Lenia in two or three");
  Size size{0, 1, text.find('%') != std::string_view::npos ? 1 : 0};
  if (size.is_3d()) longest = CreatureCells::longest_side_of_volume;
  int x = 0;
  int y = 0;
  int count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') continue;
    if (letter == '!') {
      if (!trim(text.substr(at + 1)).empty()) throw mistake_in_cells("go on after the '!' that ends them");
      if (size.width == 0) throw mistake_in_cells("are empty");
      return size;
    }
    if (letter >= '0' && letter <= '9') {
      count = std::min((10 * count) + letter - '0', longest + 1);
      continue;
    }
    const int run = std::max(std::exchange(count, 0), 1);
    if (letter == '$') {
      size.height = std::max(size.height, (y += run) + 1);
      x = 0;
    } else if (letter == '%') {
      size.depth += run;
      x = y = 0;
    } else {
      visit(x, y, size.slices() - 1, run, read_level(text, at));
      x += run;
      size.width = std::max(size.width, x);
    }
    if (std::max({size.width, size.height, size.depth}) > longest)
      throw mistake_in_cells(fmt::format("are past the limit of {} a side", longest));
  }
  throw mistake_in_cells("do not end with '!', so they may have been cut short");
}

std::string code_of_run(int count, std::string_view code) {
  return count == 0 ? "" : fmt::format("{}{}", count > 1 ? std::to_string(count) : "", code);
}

std::string code_of_level(int level) {
  if (level == 0) return ".";
  const int prefix = (level - 1) / letters_of_levels;
  return std::string(prefix > 0 ? 1 : 0, static_cast<char>('p' + prefix - 1)) +
         static_cast<char>('A' + ((level - 1) % letters_of_levels));
}

// Returns the first of the lines to keep, and how many there are.
std::pair<int, int> lines_to_keep(const std::vector<bool>& is_used, bool wraps) {
  const int count = static_cast<int>(is_used.size());
  std::vector<int> used;
  for (int line = 0; line < count; ++line) {
    if (is_used[line]) used.push_back(line);
  }
  if (used.empty()) return {0, 0};
  std::pair kept{used.front(), used.back() - used.front() + 1};
  for (std::size_t i = 1; wraps && i < used.size(); ++i) {
    if (const int length = count - used[i] + used[i - 1] + 1; length < kept.second) kept = {used[i], length};
  }
  return kept;
}

// The library's sine differs between hosts in its last bit, and a series of sums and products does not.
double sine_of_degrees(int degrees) {
  const int angle = ((degrees % 360) + 360) % 360;
  const int acute = std::min(angle % 180, 180 - (angle % 180));
  const double radians = acute * (std::numbers::pi / 180);
  double series = 1;
  for (int n = 20; n > 0; n -= 2) series = 1 - (series * radians * radians / (n * (n + 1)));
  return (angle < 180 ? 1 : -1) * (acute == 90 ? 1 : radians * series);
}

}  // namespace

Size CreatureCells::size_in(std::string_view text, int longest) {
  return visit_runs(text, longest, [](int, int, int, int, int) {});
}

CreatureCells CreatureCells::decode(std::string_view text, int longest) {
  CreatureCells cells{size_in(text, longest)};
  cells.levels.resize(cells.size.cells());
  visit_runs(text, longest, [&](int x, int y, int z, int count, int level) {
    std::fill_n(cells.levels.begin() + (((z * cells.size.height) + y) * cells.size.width) + x, count,
                static_cast<std::uint8_t>(level));
  });
  return cells;
}

std::string CreatureCells::encode() const {
  std::string text;
  for (int z = 0; z < size.slices(); ++z) {
    if (z > 0) text += '%';
    int rows_ended = 0;
    for (int y = 0; y < size.height; ++y, ++rows_ended) {
      for (int x = 0, end = 0; x < size.width; x = end) {
        while (end < size.width && at(end, y, z) == at(x, y, z)) ++end;
        if (end == size.width && at(x, y, z) == 0) break;
        text += code_of_run(std::exchange(rows_ended, 0), "$");
        text += code_of_run(end - x, code_of_level(at(x, y, z)));
      }
    }
  }
  return text + (size.depth == 1 ? "%!" : "!");
}

CreatureCells trimmed(const CreatureCells& cells, bool wraps_x, bool wraps_y, bool wraps_z) {
  const Size old = cells.size;
  std::vector<bool> columns(old.width);
  std::vector<bool> rows(old.height);
  std::vector<bool> slices(old.slices());
  for (std::size_t i = 0; i < cells.levels.size(); ++i) {
    if (cells.levels[i] > 0)
      columns[i % old.width] = rows[i / old.width % old.height] = slices[i / old.width / old.height] = true;
  }
  const auto [left, width] = lines_to_keep(columns, wraps_x);
  const auto [top, height] = lines_to_keep(rows, wraps_y);
  const auto [front, depth] = lines_to_keep(slices, wraps_z);
  CreatureCells kept{{width, height, old.is_3d() ? depth : 0}};
  for (int z = front; z < front + depth; ++z) {
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x)
        kept.levels.push_back(cells.at(x % old.width, y % old.height, z % old.slices()));
    }
  }
  return kept;
}

CreatureCells flattened(const CreatureCells& cells) {
  CreatureCells flat{{cells.size.width, cells.size.height}};
  std::vector<int> sums(flat.size.cells());
  for (std::size_t i = 0; i < cells.levels.size(); ++i) sums[i % sums.size()] += cells.levels[i];
  const int most = std::max(std::ranges::max(sums), 1);
  for (const int sum : sums) flat.levels.push_back(sum * CreatureCells::full / most);
  return flat;
}

CreatureCells oriented(const CreatureCells& cells, const Orientation& orientation) {
  if (orientation == Orientation{}) return cells;
  const double sine = sine_of_degrees(orientation.degrees);
  const double cosine = sine_of_degrees(orientation.degrees + 90);
  const glm::dvec2 old(cells.size.width, cells.size.height);
  const auto side = [&](double along, double across) {
    const double length = orientation.scale * ((std::abs(cosine) * along) + (std::abs(sine) * across));
    return std::max(static_cast<int>(std::ceil(length - 1e-6)), 1);
  };
  CreatureCells result{{side(old.x, old.y), side(old.y, old.x)}};
  if (cells.size.is_3d())
    result.size.depth =
        std::max(static_cast<int>(std::ceil((orientation.scale * cells.size.depth) - 1e-6)), 1);
  const auto sample = [&](int column, int row, int slice) {
    const double z = (((slice + 0.5) / samples_a_side) - (result.size.slices() / 2.0)) / orientation.scale;
    const double x = (((column + 0.5) / samples_a_side) - (result.size.width / 2.0)) / orientation.scale;
    const double y = (((row + 0.5) / samples_a_side) - (result.size.height / 2.0)) / orientation.scale;
    const double right = (orientation.is_mirrored ? -1 : 1) * ((cosine * x) + (sine * y));
    const double down = (cosine * y) - (sine * x);
    return cells.at(static_cast<int>(std::floor(right + (old.x / 2))),
                    static_cast<int>(std::floor(down + (old.y / 2))),
                    cells.size.is_3d() ? static_cast<int>(std::floor(z + (cells.size.depth / 2.0))) : 0);
  };
  constexpr int in_slice = samples_a_side * samples_a_side;
  const int samples = in_slice * (cells.size.is_3d() ? samples_a_side : 1);
  for (int row = 0; row < result.size.rows(); ++row) {
    const int y = row % result.size.height;
    const int z = row / result.size.height;
    for (int x = 0; x < result.size.width; ++x) {
      int sum = 0;
      for (int i = 0; i < samples; ++i)
        sum += sample((x * samples_a_side) + (i % samples_a_side),
                      (y * samples_a_side) + (i % in_slice / samples_a_side),
                      (z * samples_a_side) + (i / in_slice));
      result.levels.push_back(static_cast<std::uint8_t>((sum + (samples / 2)) / samples));
    }
  }
  return result;
}

}  // namespace myxo::agents
