#include <array>
#include <deque>

#include "sim/life/formats/formats.hpp"

namespace myxo::life {
namespace {

constexpr int leaf_level = 3;
constexpr int leaf_side = 1 << leaf_level;
constexpr int highest_level = 62;
// This is about as many as Golly could write in the largest file that is read. Without a limit, a file of
// very short lines would exhaust memory.
constexpr std::size_t most_nodes = 40'000'000;

// A node of the quadtree: a square of side 2^level. Each has its bounding box, so the pattern is measured
// without being expanded.
struct Node {
  Box box;  // The bounding box of the cells that are not dead, from the square's corner.
  // The numbers of the four quadrants' nodes, in reading order. At level 1 they are states. In a leaf, each
  // holds two rows of eight bits.
  std::array<std::uint32_t, 4> parts{};
  std::uint8_t level = 0;
  std::uint8_t highest_state = 0;
  bool is_leaf = false;
};

class MacrocellReader {
 public:
  explicit MacrocellReader(PatternBuilder& builder) : builder_(builder) {}

  void read() {
    builder_.read_lines([this](std::string_view line) { read_heading(trim(line)); });
    builder_.read_lines([this](std::string_view line) { read_node(trim(line)); });
    const Node& root = nodes_.back();
    // A timeline has a root for each of its frames.
    if (!has_frames_ && level_before_last_ > 0 && root.level <= level_before_last_)
      throw builder_.error("the file seems cut short: its last node is too small to hold the others");
    if (root.box.empty()) return;
    // Golly's tree is centred with y running upwards, which leaves it a row lower than one would expect.
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    builder_.allocate(moved(root.box, -half, 1 - half), root.highest_state);
    put(root, -half, 1 - half);
  }

 private:
  static Box moved(const Box& box, std::int64_t x, std::int64_t y) {
    return {box.left + x, box.top + y, box.width, box.height};
  }

  void read_heading(std::string_view line) {
    if (!line.starts_with('#')) return;
    const std::string tag = lower_case(line.substr(0, 2));
    const std::string_view rest = line.substr(tag.size());
    if (tag == "#r") builder_.set_rule(rest);
    if (tag == "#g") builder_.set_generation(trim(rest));
    if (tag == "#n") builder_.set_name(rest);
    if (tag == "#c" || tag == "#d") builder_.add_comment(rest);
    has_frames_ = has_frames_ || line.starts_with("#FRAME");
  }

  void read_node(std::string_view line) {
    if (line.empty() || line.starts_with('#') || (line.starts_with('[') && nodes_.size() == 1)) return;
    if (nodes_.size() > most_nodes)
      throw builder_.error(fmt::format("there are more than {} nodes", most_nodes));
    level_before_last_ = std::max(level_before_last_, nodes_.back().level);
    nodes_.push_back(line[0] == '.' || line[0] == '*' || line[0] == '$' ? leaf_from(line)
                                                                        : branch_from(line));
  }

  Node leaf_from(std::string_view line) const {
    Node leaf{.level = leaf_level, .is_leaf = true};
    int x = 0;
    int y = 0;
    for (const char& letter : line) {
      if (letter == '*') {
        if (x >= leaf_side || y >= leaf_side) throw builder_.error("a leaf has a cell outside its 8 x 8");
        leaf.parts[y / 2] |= 1U << ((leaf_side * (y % 2)) + x);
        leaf.box = leaf.box.joined({x, y, 1, 1});
        leaf.highest_state = 1;
      } else if (letter != '.' && letter != '$') {
        throw builder_.error(fmt::format("a leaf has {}, which is not ., * or $", excerpt({&letter, 1})));
      }
      x = letter == '$' ? 0 : x + 1;
      y += letter == '$' ? 1 : 0;
    }
    return leaf;
  }

  std::array<std::uint32_t, 5> numbers_from(std::string_view line) const {
    std::array<std::uint32_t, 5> numbers{};
    std::string_view rest = line;
    bool is_whole = true;
    for (std::uint32_t& number : numbers) {
      const auto [word, after] = split_first_word(rest);
      const auto value = parse_number<std::uint32_t>(word);
      is_whole = is_whole && value;
      number = value.value_or(0);
      rest = after;
    }
    if (!is_whole || !rest.empty() || numbers[0] == 0)
      throw builder_.error(fmt::format("{} is neither a leaf nor a level and four nodes", excerpt(line)));
    return numbers;
  }

  Node branch_from(std::string_view line) const {
    const auto numbers = numbers_from(line);
    if (numbers[0] > highest_level) {
      throw builder_.error(
          fmt::format("the pattern is too large: a node has a side of 2^{}, and the most is 2^{}", numbers[0],
                      highest_level));
    }
    Node node{.level = static_cast<std::uint8_t>(numbers[0])};
    const std::int64_t half = std::int64_t{1} << (node.level - 1);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const std::uint32_t number = numbers[quarter + 1];
      const Node part = node.level == 1 ? cell_of(number) : quarter_of(node, number);
      node.parts[quarter] = node.level == 1 ? part.highest_state : number;
      node.box = node.box.joined(moved(part.box, half * (quarter % 2), half * (quarter / 2)));
      node.highest_state = std::max(node.highest_state, part.highest_state);
    }
    return node;
  }

  Node cell_of(std::uint32_t written) const {
    const int state = builder_.state_from(written);
    return {.box = state == 0 ? Box{} : Box{0, 0, 1, 1}, .highest_state = static_cast<std::uint8_t>(state)};
  }

  const Node& quarter_of(const Node& whole, std::uint32_t number) const {
    if (number >= nodes_.size())
      throw builder_.error(fmt::format("node {} is used before it is described", number));
    if (number != 0 && nodes_[number].level != whole.level - 1) {
      throw builder_.error(fmt::format("node {} has level {}, so it is no quarter of one of level {}", number,
                                       nodes_[number].level, whole.level));
    }
    return nodes_[number];
  }

  void put(const Node& node, std::int64_t left, std::int64_t top) {
    if (node.box.empty()) return;
    if (node.is_leaf) return put_leaf(node, left, top);
    const std::int64_t half = std::int64_t{1} << (node.level - 1);
    for (int quarter = 0; quarter < 4; ++quarter) {
      const std::int64_t x = left + (half * (quarter % 2));
      const std::int64_t y = top + (half * (quarter / 2));
      if (node.level == 1) builder_.put(x, y, static_cast<int>(node.parts[quarter]));
      if (node.level > 1) put(nodes_[node.parts[quarter]], x, y);
    }
  }

  void put_leaf(const Node& leaf, std::int64_t left, std::int64_t top) {
    for (int y = 0; y < leaf_side; ++y) {
      for (unsigned row = leaf.parts[y / 2] >> (leaf_side * (y % 2)) & 0xFF; row != 0;) {
        const int x = std::countr_zero(row);
        const int count = std::countr_one(row >> x);
        builder_.put(left + x, top + y, 1, count);
        row &= ~0U << (x + count);
      }
    }
  }

  PatternBuilder& builder_;
  std::deque<Node> nodes_{Node{}};      // Node 0 is empty, at any level.
  std::uint8_t level_before_last_ = 0;  // The highest level of any node but the last.
  bool has_frames_ = false;
};

}  // namespace

const FileFormat macrocell_format{
    .name = "macrocell",
    .is_signature = [](std::string_view line) { return line.starts_with("[m2]"); },
    .read = [](PatternBuilder& builder) { MacrocellReader(builder).read(); }};

}  // namespace myxo::life
