#include "sim/life/formats/formats.hpp"

namespace myxo::life {
namespace {

constexpr const char* known_formats = "Myxo reads RLE, plaintext, Life 1.05, Life 1.06 and macrocell.";
// Pasted text may have a title or a few sentences above an RLE header.
constexpr int most_title_lines = 20;

using Reader = std::function<void(Draft&)>;

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has_only(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_position(std::string_view line) {
  const auto [x, y] = split_first_word(line);
  return !y.empty() && has_only(x, "+-0123456789,") && has_only(y, "+-0123456789");
}

// No title looks like this.
bool is_surely_rle(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('!'));
  return has_only(cells, "0123456789bo$.AB ") && cells.find_first_of("bo$") != std::string_view::npos;
}

// It has more states or a mistake, if it is RLE at all.
bool may_be_rle(std::string_view line) {
  const std::string_view word = split_first_word(line).first;
  return (word.size() > 1 && has(word, "$")) || has_only(line.substr(0, line.find('!')), "0123456789.ABCD") ||
         (word.ends_with('!') && has_only(word.substr(0, 1), "0123456789.bo"));
}

// Takes lines that are not blank, until it can tell the format.
class Recogniser {
 public:
  explicit Recogniser(const Draft& draft) : draft_(draft) {}

  Reader take(std::string_view line) {
    // The start of a line is enough, and a line may be as long as the file.
    line = line.substr(0, 200);
    const std::string lower = lower_case(line);
    refuse_other_kinds(lower);
    if (is_rle_header(line)) return rle_from(draft_.line());
    if (unknown_) return ++title_lines_ < most_title_lines ? nullptr : last_resort();
    if (lower.starts_with("[m2]")) return read_macrocell;
    if (lower.starts_with("#life") && has(lower, "1.05")) return read_life_105;
    if (lower.starts_with("#life") && has(lower, "1.06")) return read_life_106;
    if (lower.starts_with("#cxrle")) return rle_from(draft_.line());
    const std::string_view tag = split_first_word(lower).first;
    has_life_tags_ = has_life_tags_ || tag == "#p" || tag == "#r";
    if (line.starts_with('!')) fallback_ = read_plaintext;
    if (line.starts_with('#') || line.starts_with('!')) return nullptr;
    if (fallback_) return fallback_;
    if (is_plaintext_row(line)) return has_life_tags_ ? read_life_105 : read_plaintext;
    if (is_position(line)) return read_life_106;
    if (is_surely_rle(line)) return rle_from(draft_.line());
    if (may_be_rle(line)) fallback_ = rle_from(draft_.line());
    unknown_ = draft_.mistake(fmt::format("{} does not begin a pattern", excerpt(line)),
                              fmt::format("If it is a title, put # before it. {}", known_formats));
    return nullptr;
  }

  Reader last_resort() const {
    if (fallback_) return fallback_;
    if (unknown_) throw Error(*unknown_);
    throw draft_.mistake("holds no pattern", known_formats);
  }

 private:
  static Reader rle_from(int line) {
    return [line](Draft& draft) { read_rle(draft, line); };
  }

  void refuse_other_kinds(std::string_view lower) const {
    const auto refuse = [&](const char* kind) {
      throw draft_.mistake(fmt::format("this is {}, which Myxo cannot read", kind), known_formats);
    };
    if (lower.starts_with("#mcell")) refuse("an MCell file");
    if (lower.starts_with('#') || lower.starts_with('!')) return;
    if (lower.starts_with("@rule")) refuse("a rule table");
    if (lower.starts_with("<!doctype") || lower.starts_with("<html")) refuse("a web page");
    if (has(lower, "golly()") || has(lower, "require \"g")) refuse("a Lua script");
    if (lower.starts_with("import golly") || lower.starts_with("from glife")) refuse("a Python script");
  }

  const Draft& draft_;
  bool has_life_tags_ = false;  // Rows under a position or a rule are Life 1.05, even without its first line.
  int title_lines_ = 0;
  // What to read, or else what to say, if no RLE header follows.
  Reader fallback_;
  std::optional<Error> unknown_;
};

}  // namespace

void read_any_format(Draft& draft) {
  Recogniser recogniser(draft);
  Reader reader;
  draft.read_lines([&](std::string_view line) {
    if (!trim(line).empty()) reader = recogniser.take(trim(line));
    if (reader) draft.stop_reading();
  });
  (reader ? reader : recogniser.last_resort())(draft);
}

}  // namespace myxo::life
