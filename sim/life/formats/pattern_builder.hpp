#pragma once

#include <functional>

#include "base/text.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// A pattern while it is read. A reader walks its cells twice, first to measure them and then to store them,
// so nothing but the text and the finished bit planes is ever held. Errors blame the line being read.
class Draft {
 public:
  Draft(std::string_view text, const Place& place, std::uint64_t most_bytes);

  // Gives `read` each line without its LF, until the text ends or `stop_reading` is called.
  void read_lines(const std::function<void(std::string_view)>& read);
  void stop_reading() { is_stopped_ = true; }
  // From 1, or 0 outside `read_lines`.
  int line() const { return line_; }
  Error mistake(const std::string& cause, const std::string& advice = {}) const;

  const std::optional<Rule>& rule() const { return pattern_.rule; }
  void take_rule(std::string_view text);
  void take_generation(std::string_view text);
  void take_name(std::string_view text);
  void take_comment(std::string_view text);
  // From "-5 7" or "-5,7".
  std::pair<std::int64_t, std::int64_t> position_from(std::string_view text) const;

  // Calls `walk` twice, which must `put` the same cells each time. The rule must be known by then.
  void plot(const std::function<void()>& walk);
  // What a state in the file means under the file's rule.
  int state_from(std::int64_t written) const;
  // A run of cells from (x, y) rightwards, of a state from `state_from`.
  void put(std::int64_t x, std::int64_t y, int state, std::int64_t count = 1);
  // For a reader that can measure its cells without walking them. From here on, `put` stores.
  void allocate(const Box& box, int highest_state);

  Pattern finish() { return std::move(pattern_); }

 private:
  void check_extent(const Box& box) const;

  std::string_view text_;
  std::uint64_t most_bytes_;
  int line_ = 0;
  int comment_lines_ = 0;
  int rule_lines_ = 0;
  bool is_stopped_ = false;
  bool is_allocated_ = false;
  Pattern pattern_;
};

// "#R" and "23/3" from "#R 23/3".
std::pair<std::string_view, std::string_view> split_first_word(std::string_view line);
// Text from a file, made short and printable for a message, between apostrophes.
std::string excerpt(std::string_view text);

}  // namespace myxo::life
