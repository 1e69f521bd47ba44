// The cells pass through host memory in bands of rows, so that a large world needs little of it.

#include "sim/life/engine/saving.hpp"

#include "sim/life/engine/placement.hpp"

namespace myxo::life {
namespace {

constexpr std::int64_t words_in_a_band = 1 << 21;
constexpr std::uint64_t longest_rule = 1000;

std::uint64_t words_in(const Box& box, int states) {
  return (box.width + 31) / 32 * box.height * planes_for(states);
}

std::vector<Box> bands_of(const Box& box, int states) {
  std::vector<Box> bands;
  if (box.empty()) return bands;
  const std::int64_t rows = 1 + (words_in_a_band / ((box.width + 31) / 32 * planes_for(states)));
  for (std::int64_t top = box.top; top < box.bottom(); top += rows)
    bands.push_back({box.left, top, box.width, std::min(rows, box.bottom() - top)});
  return bands;
}

std::span<std::uint32_t> row_of(Cells& cells, int y, int plane) {
  const std::size_t length = cells.words_in_a_row();
  return cells.words().subspan(((std::size_t{1} * plane * cells.size().height) + y) * length, length);
}

// Whether each cell of the row has one of the rule's states, and the row's unused bits are 0.
bool is_valid_row(Cells& cells, int y, int states) {
  std::vector<std::span<std::uint32_t>> planes;
  std::uint32_t faults = 0;
  for (int plane = 0; plane < cells.planes(); ++plane) {
    planes.push_back(row_of(cells, y, plane));
    faults |= planes.back().back() >> 1 >> ((cells.size().width - 1) % 32);
  }
  for (std::size_t word = 0; states > 2 && word < planes[0].size(); ++word) {
    std::uint32_t above = 0;  // The cells whose digits so far exceed those of the last state.
    for (int plane = 1; plane < cells.planes(); ++plane) {
      const std::uint32_t digit = planes[plane][word];
      above = (((states - 2) >> (plane - 1)) & 1) != 0 ? digit & above : digit | above;
      faults |= digit & planes[0][word];
    }
    faults |= above;
  }
  return faults == 0;
}

void put_box(StateWriter& writer, const char* name, const Box& box) {
  writer.put(name, std::array{box.left, box.top, box.width, box.height});
}

Box get_box(StateReader& reader, const char* name, std::int64_t least_side) {
  const auto parts = reader.get<std::vector<std::int64_t>>(name, 4, 4);
  const Box box{parts[0], parts[1], parts[2], parts[3]};
  reader.require(
      std::min(box.left, box.top) >= -2 * farthest_cell && std::max(box.left, box.top) <= 2 * farthest_cell &&
          std::min(box.width, box.height) >= least_side && std::max(box.width, box.height) <= longest_side,
      fmt::format("{} is out of range", name));
  return box;
}

}  // namespace

void save_world(StateWriter& writer, Universe& universe, const Box& home) {
  const Rule& rule = universe.rule();
  const auto [x, y] = universe.board().edges();
  const Box box = universe.census().box;
  writer.put("rule", rule.name);
  writer.put("edges", std::array{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y)});
  writer.put_number("step", universe.generation());
  put_box(writer, "home", home);
  put_box(writer, "box", box);
  writer.begin("cells", SectionType::uint32, words_in(box, rule.states));
  std::vector<std::uint32_t> rows;
  for (const Box& band : bands_of(box, rule.states)) {
    Cells cells = universe.read(band);
    rows.clear();
    for (int row = 0; row < band.height; ++row) {
      for (int plane = 0; plane < cells.planes(); ++plane) {
        const std::span words = row_of(cells, row, plane);
        rows.insert(rows.end(), words.begin(), words.end());
      }
    }
    writer.write(std::as_bytes(std::span(rows)));
  }
}

SavedWorld load_world(StateReader& reader, Device& device, Engine engine, Universe* replaced) {
  const Rule rule = Rule::parse(reader.get<std::string>("rule", 1, longest_rule), reader.place());
  const auto sides = reader.get<std::vector<std::uint8_t>>("edges", 2, 2);
  reader.require(std::ranges::max(sides) <= static_cast<int>(Edge::dead), "an edge is of no known kind");
  const Edges edges{static_cast<Edge>(sides[0]), static_cast<Edge>(sides[1])};
  const std::uint64_t generation = reader.get_number("step");
  const Box home = get_box(reader, "home", 1);
  const Box box = get_box(reader, "box", 0);
  const Box board = board_around(box.empty() ? Box{home.left, home.top, 1, 1} : box, edges, home);
  reader.require(board.holds(box), "its cells lie outside its world");
  reader.begin("cells", SectionType::uint32, words_in(box, rule.states), words_in(box, rule.states));

  require_room(device, board, planes_for(rule.states), replaced != nullptr ? replaced->release_spare() : 0);
  auto fresh = std::make_unique<Universe>(device, rule, edges, board, generation, engine);
  for (const Box& band : bands_of(box, rule.states)) {
    Cells cells({static_cast<int>(band.width), static_cast<int>(band.height)}, rule.states);
    for (int row = 0; row < band.height; ++row) {
      for (int plane = 0; plane < cells.planes(); ++plane)
        reader.read(std::as_writable_bytes(row_of(cells, row, plane)));
      reader.require(is_valid_row(cells, row, rule.states), "a cell has no state of its rule");
    }
    fresh->add(cells, band.left, band.top);
  }
  return {std::move(fresh), home};
}

}  // namespace myxo::life
