#include "sim/agents/formats/agent_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <unordered_set>

#include "base/csv.hpp"
#include "base/text.hpp"

namespace myxo::agents {
namespace {

constexpr std::uint64_t largest_file = 4'000'000'000;
// As many as a spreadsheet has.
constexpr std::size_t most_columns = 16384;

std::vector<std::string> column_names(const BreedDeclaration& breed, bool is_3d) {
  std::vector<std::string> names = body_columns(is_3d);
  for (const StateVariable& variable : breed.state) names.push_back(variable.name);
  return names;
}

// A cell runs up to a separator or a line end, unless that is within quotes.
std::size_t length_of_cell(std::string_view text, char separator) {
  std::size_t end = std::min(text.find_first_not_of(' '), text.size());
  // Two quotation marks stand for one, and read as the end of one part and the start of another.
  while (text.substr(end).starts_with('"') && text.find('"', end + 1) != std::string_view::npos)
    end = text.find('"', end + 1) + 1;
  while (end < text.size() && text[end] != separator && text[end] != '\n') ++end;
  return end;
}

// Takes a row off the front of `text`. Its cells are in lower case, without quotes, and without the empty
// ones that spreadsheets leave at the end.
std::vector<std::string> take_row(std::string_view& text, char separator, const Place& place) {
  std::vector<std::string> cells;
  for (bool goes_on = true; goes_on;) {
    if (cells.size() == most_columns)
      throw Error::input(place, fmt::format("a table may have {} columns", most_columns));
    const std::size_t end = length_of_cell(text, separator);
    cells.push_back(lower_case(trim(replace_all(std::string(text.substr(0, end)), "\"", ""))));
    goes_on = end < text.size() && text[end] == separator;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

class TableReader {
 public:
  TableReader(const Path& file, const BreedDeclaration& breed, Size world)
      : place_{file, 1}, breed_(breed), world_(world) {}

  HostAgents read() {
    const std::string text = read_text(place_.file, largest_file);
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view before = rest;
      if (rest.front() == '\n') {
        rest.remove_prefix(1);
      } else if (columns_.empty()) {
        look_for_header(rest.substr(0, rest.find('\n')));
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      } else {
        read_row(take_row(rest, separator_, place_));
      }
      const std::int64_t lines = std::ranges::count(before.substr(0, before.size() - rest.size()), '\n');
      place_.line = static_cast<int>(std::min<std::int64_t>(place_.line + lines, INT32_MAX));
    }
    if (columns_.empty()) {
      throw Error::input({place_.file}, "no line names the columns x and y",
                         "Begin with: " + join(names_, ","));
    }
    if (breed_.fit_table) fit_places();
    return std::move(agents_);
  }

 private:
  // Keeps the proportions, and leaves a margin.
  void fit_places() {
    constexpr double filled_share = 0.9;
    const glm::dvec3 sides(world_.width, world_.height, world_.depth);
    glm::dvec3 low(DBL_MAX);
    glm::dvec3 high(-DBL_MAX);
    for (const glm::dvec3& place : places_) {
      low = glm::min(low, place);
      high = glm::max(high, place);
    }
    double extent = DBL_MIN;  // As a share of the world, along the axis where that is greatest.
    const int axes = world_.is_3d() ? 3 : 2;
    for (int axis = 0; axis < axes; ++axis) extent = std::max(extent, (high[axis] - low[axis]) / sides[axis]);
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const glm::dvec3 place = (sides / 2.0) + ((places_[i] - ((low + high) / 2.0)) / extent * filled_share);
      for (int axis = 0; axis < axes; ++axis) agents_.bodies[i].set_position({"xyz"[axis]}, place[axis]);
    }
  }

  // Whatever comes before the header is a title.
  void look_for_header(std::string_view line) {
    for (const char separator : {',', ';', '\t'}) {
      std::string_view rest = line;
      const std::vector<std::string> cells = take_row(rest, separator, place_);
      if (std::ranges::count(cells, "x") == 0 || std::ranges::count(cells, "y") == 0) continue;
      separator_ = separator;
      if (world_.is_3d() && std::ranges::count(cells, "z") == 0)
        throw Error::input(place_, "the world has three dimensions, and the table has no column z");
      for (const std::string& cell : cells) {
        const auto name = std::ranges::find(names_, cell);
        // A column of remarks or row numbers is passed over, but not one that looks misspelt.
        if (name == names_.end() && cell.size() > 2 && nearest_name(cell, names_)) {
          throw Error::input(place_, fmt::format("{} has no '{}'", breed_.name, cell), suggest(cell, names_));
        }
        if (name != names_.end() && std::ranges::count(cells, cell) > 1)
          throw Error::input(place_, fmt::format("two columns are named {}", cell));
        columns_.push_back(name - names_.begin());
      }
      return;
    }
  }

  void read_row(std::vector<std::string> cells) {
    if (cells.empty()) return;
    if (cells.size() > columns_.size()) {
      throw Error::input(
          place_, fmt::format("this row has {} values, and the header {}", cells.size(), columns_.size()));
    }
    cells.resize(columns_.size());
    Body body{.id = static_cast<unsigned>(agents_.bodies.size())};
    for (const StateVariable& variable : breed_.state)
      agents_.state.push_back(to_word(variable.initial_value));
    glm::dvec3 angles(0);
    if (breed_.fit_table) places_.emplace_back(0);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns_[i] < names_.size()) read_cell(columns_[i], cells[i], body, angles);
    }
    body.set_angles(angles);
    if (!ids_.insert(body.id).second)
      throw Error::input(place_, fmt::format("the id {} is used twice", body.id));
    agents_.bodies.push_back(body);
  }

  void read_cell(std::size_t column, const std::string& cell, Body& body, glm::dvec3& angles) {
    // Where semicolons separate the values, a comma is a decimal point.
    const std::string digits = cell == "true"      ? "1"
                               : cell == "false"   ? "0"
                               : separator_ == ';' ? replace_all(cell, ",", ".")
                                                   : cell;
    const double value = parse_number<double>(digits).value_or(NAN);
    const auto require = [&](double low, double end, bool whole) {
      if (value >= low && value < end && (!whole || value == std::floor(value))) return;
      throw Error::input(
          place_, fmt::format("{} must be a {}number from {:.10g} to under {:.10g}, not '{}'", names_[column],
                              whole ? "whole " : "", low, end, first_bytes(cell, 40)));
    };
    const std::string& name = names_[column];
    const std::size_t first_state_column = names_.size() - breed_.state.size();
    if (name == "id") {
      require(0, most_agents, true);
      body.id = static_cast<unsigned>(value);
    } else if (breed_.fit_table && side_along(name, world_) != 0) {
      require(-1e30, 1e30, false);
      places_.back()[name.front() - 'x'] = value;
    } else if (const int side = side_along(name, world_)) {
      require(0, side, false);
      body.set_position(name, value);
    } else if (column < first_state_column) {
      require(-1e9, 1e9, false);
      angles[index_of_angle(name)] = value;
    } else {
      const Value& like = breed_.state[column - first_state_column].initial_value;
      std::uint32_t& word = *(agents_.state.end() - static_cast<int>(names_.size() - column));
      if (std::holds_alternative<double>(like)) {
        // Parsing as a double first would round a few floats twice, to the wrong neighbour.
        const std::optional<float> exact = parse_number<float>(digits);
        if (!exact || !std::isfinite(*exact)) {
          if (std::isnan(value))
            throw Error::input(place_,
                               fmt::format("{} must be a number, not '{}'", name, first_bytes(cell, 40)));
          require(-FLT_MAX, FLT_MAX, false);
        }
        word = to_word(exact ? *exact : value);
      } else {
        std::holds_alternative<bool>(like) ? require(0, 2, true) : require(-0x1p31, 0x1p31, true);
        word = to_word(static_cast<std::int64_t>(value));
      }
    }
  }

  Place place_;
  const BreedDeclaration& breed_;
  Size world_;
  std::vector<std::string> names_ = column_names(breed_, world_.is_3d());
  char separator_ = ',';
  std::vector<std::size_t> columns_;
  std::unordered_set<unsigned> ids_;
  std::vector<glm::dvec3> places_;  // As the table has them, if they are to be fitted.
  HostAgents agents_;
};

}  // namespace

HostAgents read_agent_table(const Path& file, const BreedDeclaration& breed, Size world) {
  return TableReader(file, breed, world).read();
}

void write_agent_table(const Path& file, const BreedDeclaration& breed, const HostAgents& agents,
                       bool is_3d) {
  OutputFile output(file);
  CsvRow header;
  for (const std::string& name : column_names(breed, is_3d)) header.text(name);
  output.write(header.line());
  for (const std::size_t index : agents.order_of_ids()) {
    const Body& body = agents.bodies[index];
    CsvRow row;
    row.number(body.id);
    for (int axis = 0; axis < (is_3d ? 3 : 2); ++axis) row.number(body.position()[axis]);
    const glm::dvec3 angles = body.angles(is_3d);
    for (int i = 0; i < (is_3d ? 3 : 1); ++i) row.number(angles[i], 11);
    for (std::size_t i = 0; i < breed.state.size(); ++i) {
      const std::uint32_t word = agents.state[index * breed.state.size() + i];
      if (std::holds_alternative<double>(breed.state[i].initial_value)) {
        row.number(std::bit_cast<float>(word));
      } else {
        row.number(static_cast<std::int32_t>(word));
      }
    }
    output.write(row.line());
  }
  output.finish();
}

}  // namespace myxo::agents
