// `myxo simulate` and `myxo create-grid`, which match the files and the output of the course tool
// Simponic/gol.
#include <array>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "app/cli/progress.hpp"
#include "app/commands/commands.hpp"
#include "base/text.hpp"
#include "sim/life/engine/universe.hpp"

namespace myxo {
namespace {

struct GolOptions {
  std::string file;  // For `simulate`, it may be "random".
  Size size;
  std::uint64_t iterations = 0;
  bool logs_each_step = false;
};

using SteadyClock = std::chrono::steady_clock;

// The original pads the grid by 10 cells, but never counts its first row and column as neighbours.
constexpr int margin_before = 9;
constexpr int margin_after = 10;
constexpr unsigned random_seed = 100;

double seconds_since(SteadyClock::time_point start) {
  return std::chrono::duration<double>(SteadyClock::now() - start).count();
}

std::uint64_t area_of(Size size) {
  return std::uint64_t{1} * size.width * size.height;
}

// Draws the numbers that `srand` and `rand` would give, from a private state that no driver's thread can
// disturb.
std::string random_grid(Size size) {
  std::array<std::int32_t, 32> state{};
  random_data generator{};
  initstate_r(random_seed, reinterpret_cast<char*>(state.data()), sizeof state, &generator);
  std::string grid(area_of(size), '\0');
  for (char& cell : grid) {
    std::int32_t number = 0;
    random_r(&generator, &number);
    cell = static_cast<char>(number & 1);
  }
  return grid;
}

void check_length(const Path& file, Size size) {
  std::error_code problem;
  const std::uint64_t length = std::filesystem::file_size(file, problem);
  if (problem) throw Error::input({file}, "cannot be read: " + problem.message());
  if (length == area_of(size)) return;
  throw Error::input({file},
                     fmt::format("has {} bytes, and a grid of {} x {} needs {}", length, size.width,
                                 size.height, area_of(size)),
                     "A grid file has one byte a cell. Open a pattern file with `myxo run`.");
}

life::Cells cells_from(std::string_view grid, Size size) {
  life::Cells cells(size, 2);
  const char* byte = grid.data();
  for (int y = 0; y < size.height; ++y) {
    const auto row = cells.words().subspan(std::size_t{1} * y * cells.words_in_a_row());
    for (int x = 0; x < size.width; ++x) row[x / 32] |= (*byte++ != 0 ? 1U : 0U) << (x % 32);
  }
  return cells;
}

void fill_grid(std::string& grid, const life::Cells& cells) {
  char* byte = grid.data();
  for (int y = 0; y < cells.size().height; ++y) {
    const auto row = cells.words().subspan(std::size_t{1} * y * cells.words_in_a_row());
    for (int x = 0; x < cells.size().width; ++x) *byte++ = static_cast<char>(row[x / 32] >> (x % 32) & 1);
  }
}

void write_generation(std::uint64_t generation, std::string_view grid) {
  const Path folder = "output";
  std::error_code problem;
  std::filesystem::create_directory(folder, problem);
  if (problem)
    throw Error::failure(fmt::format("cannot make the folder {}: {}", folder.string(), problem.message()));
  write_file(folder / fmt::format("iteration-{:07}.bin", generation), grid);
}

// Reads numbers from the standard input. As with the original's `scanf`, line breaks do not matter.
class TypedNumbers {
 public:
  std::optional<char> next() {
    std::string word;
    while (!(words_ >> word)) {
      std::string line;
      if (!std::getline(std::cin, line)) return std::nullopt;
      ++place_.line;
      std::ranges::replace_if(line, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
      words_ = std::istringstream(decode_text(line, place_));
    }
    // Base 0 reads 0x10 and 010 as "%i" does.
    char* end = nullptr;
    const long number = std::strtol(word.c_str(), &end, 0);
    if (*end != '\0' || number < 0 || number > UINT8_MAX) {
      throw Error::input(place_,
                         fmt::format("'{}' is not a whole number from 0 to 255", first_bytes(word, 40)),
                         "Type 0 or 1 for each cell, with spaces between.");
    }
    return static_cast<char>(number);
  }

  bool line_has_more() { return !(words_ >> std::ws).eof(); }
  const Place& place() const { return place_; }

 private:
  Place place_{"standard input"};
  std::istringstream words_;
};

void simulate_command(Device& device, const GolOptions& options) {
  const SteadyClock::time_point start = SteadyClock::now();
  const Size size = options.size;
  const bool is_random = options.file == "random";
  if (!is_random) check_length(options.file, size);
  const life::Box shown{0, 0, size.width, size.height};
  life::Universe universe(device, life::Rule::parse("B3/S23"), {life::Edge::dead, life::Edge::dead},
                          {-margin_before, -margin_before, shown.width + margin_before + margin_after,
                           shown.height + margin_before + margin_after});
  std::string grid = is_random ? random_grid(size) : read_bytes(options.file, area_of(size));
  universe.add(cells_from(grid, size), shown.left, shown.top);
  // The first file repeats the bytes that were read, even those above 1.
  if (options.logs_each_step) write_generation(0, grid);

  double seconds_stepping = 0;
  {
    Progress progress("generation", options.iterations);
    while (universe.generation() < options.iterations) {
      const SteadyClock::time_point step_start = SteadyClock::now();
      universe.step(std::min<std::uint64_t>(options.iterations - universe.generation(),
                                            options.logs_each_step ? 1 : 1024));
      seconds_stepping += seconds_since(step_start);
      progress.show(universe.generation());
      if (!options.logs_each_step) continue;
      fill_grid(grid, universe.read(shown));
      write_generation(universe.generation(), grid);
    }
  }
  fmt::print("\n===Timing===\nTime computing life: {:f}\nClock time: {:f}\n", seconds_stepping,
             seconds_since(start));
}

void create_grid_command(const GolOptions& options) {
  const auto [width, height] = options.size.sides();
  check_output(options.file, true);
  TypedNumbers numbers;
  std::string grid;
  for (int y = 0; y < height; ++y) {
    fmt::print("Row {}: ", y);
    std::fflush(stdout);
    for (int x = 0; x < width; ++x) {
      const std::optional<char> cell = numbers.next();
      if (!cell)
        throw Error::input(numbers.place(),
                           fmt::format("it ends after {} of row {}'s {} numbers", x, y, width));
      grid += *cell;
    }
  }
  if (numbers.line_has_more())
    throw Error::input(numbers.place(), fmt::format("there are more than {} x {} numbers", width, height));
  write_file(options.file, grid);

  fmt::print("\n===GRID===\n");
  for (std::size_t cell = 0; cell < grid.size(); ++cell)
    fmt::print("{} {}", static_cast<unsigned char>(grid[cell]), (cell + 1) % width == 0 ? "\n" : "");
}

void add_grid_size(Command& command, GolOptions& options) {
  command.add_number<std::int64_t>("width", options.size.width, 1, 1e8, "In cells").required();
  command.add_number<std::int64_t>("height", options.size.height, 1, 1e8, "In cells").required();
}

}  // namespace

CommandAction declare_simulate(Command& command) {
  const auto options = std::make_shared<GolOptions>();
  command.describe("simulate", "Run Life on a grid file, as the `gol` tool does");
  command.add_text("file", options->file, "", "A grid of one byte a cell, or `random`").required();
  add_grid_size(command, *options);
  command.add_device();
  command.add_number<std::int64_t>("iterations", options->iterations, 0, 1e14, "How many generations")
      .required();
  command
      .add_number<std::int64_t>("log-each-step", options->logs_each_step, 0, 1,
                                "1 writes each generation to output/iteration-NNNNNNN.bin, and 0 does not")
      .required();
  return [options](SharedOptions& shared) {
    shared.with_device([&](Device& device) { simulate_command(device, *options); });
  };
}

CommandAction declare_create_grid(Command& command) {
  const auto options = std::make_shared<GolOptions>();
  command.describe("create-grid", "Type in a grid file for `simulate`");
  add_grid_size(command, *options);
  command.add_device();
  command.add_text("file", options->file, "", "Where to write the grid").required();
  return [options](const SharedOptions& /*shared*/) { create_grid_command(*options); };
}

}  // namespace myxo
