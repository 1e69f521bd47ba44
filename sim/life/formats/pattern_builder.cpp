#include "sim/life/formats/pattern_builder.hpp"

#include <array>

namespace myxo::life {
namespace {

constexpr int highest_written_state = 255;
// A rule is slow to parse, so a file of nothing but rule lines would take minutes.
constexpr int most_rule_lines = 100;
constexpr int most_comment_lines = 12;
constexpr std::size_t longest_comment_line = 500;

bool is_in_range(std::int64_t coordinate) {
  return coordinate >= -farthest_cell && coordinate <= farthest_cell;
}

}  // namespace

PatternBuilder::PatternBuilder(std::string_view text, const Place& place, std::uint64_t most_bytes)
    : text_(text), most_bytes_(most_bytes) {
  pattern_.place = place;
}

void PatternBuilder::read_lines(const std::function<void(std::string_view)>& read) {
  is_stopped_ = false;
  for (std::size_t start = 0; start < text_.size() && !is_stopped_;) {
    const std::size_t end = std::min(text_.find('\n', start), text_.size());
    ++line_;
    read(text_.substr(start, end - start));
    start = end + 1;
  }
  line_ = 0;
}

Error PatternBuilder::error(const std::string& cause, const std::string& advice) const {
  return Error::input({pattern_.place.file, line_}, cause, advice);
}

void PatternBuilder::set_rule(std::string_view text) {
  if (++rule_lines_ > most_rule_lines)
    throw error(fmt::format("the rule is given more than {} times", most_rule_lines));
  const Rule rule = Rule::parse(text, {pattern_.place.file, line_});
  if (pattern_.rule && pattern_.rule->text() != rule.text()) {
    throw error(fmt::format("the rule is given as both {} and {}", pattern_.rule->text(), rule.text()),
                "Remove one of them.");
  }
  if (!pattern_.rule || rule.has_history) pattern_.rule = rule;
}

void PatternBuilder::set_generation(std::string_view text) {
  const auto generation = parse_number<std::uint64_t>(text);
  if (!generation)
    throw error(fmt::format("the generation {} is not a whole number below 2^64", excerpt(text)));
  pattern_.generation = *generation;
}

void PatternBuilder::set_name(std::string_view text) {
  if (pattern_.name.empty()) pattern_.name = first_bytes(trim(text), longest_comment_line);
}

void PatternBuilder::add_comment(std::string_view text) {
  text = trim(text);
  if (text.empty() || comment_lines_ == most_comment_lines) return;
  if (comment_lines_++ > 0) pattern_.comment += '\n';
  pattern_.comment += first_bytes(text, longest_comment_line);
}

std::pair<std::int64_t, std::int64_t> PatternBuilder::position_from(std::string_view text) const {
  text = trim(text);
  const std::size_t comma = text.find(',');
  const std::size_t gap = comma != std::string_view::npos ? comma : text.find_first_of(" \t");
  const auto x = parse_number<std::int64_t>(text.substr(0, gap));
  const auto y = parse_number<std::int64_t>(gap == std::string_view::npos ? "" : text.substr(gap + 1));
  if (!x || !y || !is_in_range(*x) || !is_in_range(*y))
    throw error(fmt::format("{} is not an x and a y, each a whole number within 10^18", excerpt(text)));
  return {*x, *y};
}

void PatternBuilder::plot(const std::function<void()>& walk) {
  walk();
  allocate(pattern_.box, pattern_.highest_state);
  walk();
}

int PatternBuilder::state_from(std::int64_t written) const {
  const bool has_history = pattern_.rule && pattern_.rule->has_history;
  const int highest = has_history ? 6 : highest_written_state;
  if (written < 0 || written > highest)
    throw error(fmt::format("a cell has state {}, and states go from 0 to {}", written, highest));
  if (has_history && written == 6)
    throw error("a cell has History's state 6, which kills its neighbours and which Myxo cannot run");
  return static_cast<int>(has_history ? written % 2 : written);
}

void PatternBuilder::put(std::int64_t x, std::int64_t y, int state, std::int64_t count) {
  if (state == 0) return;
  Box& box = pattern_.box;
  if (is_allocated_) {
    pattern_.cells.set(static_cast<int>(x - box.left), static_cast<int>(y - box.top), state,
                       static_cast<int>(count));
    return;
  }
  pattern_.highest_state = std::max(pattern_.highest_state, state);
  if (x >= box.left && x + count <= box.right() && y >= box.top && y < box.bottom()) return;
  box = box.joined({x, y, count, 1});
  check_extent(box);
}

void PatternBuilder::check_extent(const Box& box) const {
  if (std::max(box.width, box.height) > longest_side) {
    throw error(fmt::format("the pattern is too large: it spans {} x {} cells, and a side may have {}",
                            box.width, box.height, longest_side));
  }
  if (!std::ranges::all_of(std::array{box.left, box.top, box.right() - 1, box.bottom() - 1}, is_in_range))
    throw error("a cell lies more than 10^18 from the origin");
}

void PatternBuilder::allocate(const Box& box, int highest_state) {
  check_extent(box);
  const int states = std::max(2, highest_state + 1);
  const std::uint64_t bytes =
      sizeof(std::uint32_t) * ((box.width + 31) / 32) * box.height * planes_for(states);
  if (bytes > most_bytes_) {
    throw error(fmt::format("the pattern is too large: its {} x {} cells need {} of memory, and {} is free",
                            box.width, box.height, format_bytes(bytes), format_bytes(most_bytes_)));
  }
  pattern_.cells = Cells({static_cast<int>(box.width), static_cast<int>(box.height)}, states);
  pattern_.box = box;
  pattern_.highest_state = highest_state;
  is_allocated_ = true;
}

std::pair<std::string_view, std::string_view> split_first_word(std::string_view line) {
  const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
  return {line.substr(0, end), trim(line.substr(end))};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown;
  for (const unsigned char byte : text.substr(0, longest))
    shown += byte >= ' ' && byte <= '~' ? std::string(1, byte) : fmt::format("\\x{:02X}", byte);
  return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

}  // namespace myxo::life
