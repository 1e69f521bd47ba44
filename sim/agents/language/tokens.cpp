#include "sim/agents/language/tokens.hpp"

#include <cctype>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

// Macros copy a name many times over.
constexpr std::size_t longest_word = 200;

bool is_digit(char character) {
  return std::isdigit(static_cast<unsigned char>(character)) != 0;
}

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::size_t length_while(std::string_view text, std::size_t start, bool (*holds)(char)) {
  while (start < text.size() && holds(text[start])) ++start;
  return start;
}

std::size_t sign_length(std::string_view text, Spelling spelling) {
  if (spelling == Spelling::c ? is_one_of(text.substr(0, 3), {"<<=", ">>="}) : text.starts_with("..<"))
    return 3;
  const std::string_view pair = text.substr(0, 2);
  if (is_one_of(pair, {"->", "++", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/="})) return 2;
  if (spelling == Spelling::c ? is_one_of(pair, {"--", "<<", ">>", "%=", "&=", "|=", "^="}) : pair == "..")
    return 2;
  return length_while(text, 1, continues_character);
}

// A number takes in any letters that follow it, so that "3f" or "2cells" is one token. In a .model file it
// ends before the dots of "0..9" and the x of "80x60".
std::size_t number_length(std::string_view text, Spelling spelling) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const auto continues = [&](std::size_t i) {
    if (spelling == Spelling::model && !is_hex &&
        (text.substr(i).starts_with("..") || text[i] == 'x' || text[i] == 'X'))
      return false;
    const bool signs_exponent =
        (text[i] == '-' || text[i] == '+') && (text[i - 1] == 'e' || text[i - 1] == 'E');
    return is_name_character(text[i]) || text[i] == '.' ||
           (signs_exponent && (spelling == Spelling::c || !is_hex));
  };
  std::size_t length = 1;
  while (length < text.size() && continues(length)) ++length;
  return length;
}

class Lexer {
 public:
  Lexer(Diagnostics& diagnostics, int file, Spelling spelling)
      : diagnostics_(diagnostics),
        spelling_(spelling),
        rest_(diagnostics.files().at(file).text),
        here_{file, 1, 1, 1} {}

  std::vector<Token> read() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        advance(std::min(rest_.find('\n'), rest_.size()));
      } else if (rest_.starts_with("/*")) {
        advance(length_through("*/", 2, "this comment never ends"));
        follows_space_ = true;
      } else if (rest_.starts_with("\\\n") || std::isspace(static_cast<unsigned char>(rest_.front())) != 0) {
        starts_line_ = starts_line_ || rest_.front() == '\n';
        follows_space_ = true;
        advance(rest_.front() == '\\' ? 2 : 1);
      } else {
        read_token();
      }
    }
    return std::move(tokens_);
  }

 private:
  std::string_view advance(std::size_t length) {
    const std::string_view passed = rest_.substr(0, length);
    for (const char byte : passed) {
      here_.line += byte == '\n' ? 1 : 0;
      here_.column = byte == '\n' ? 1 : here_.column + (continues_character(byte) ? 0 : 1);
    }
    rest_.remove_prefix(length);
    return passed;
  }

  std::size_t length_through(std::string_view end, std::size_t start, const char* otherwise) {
    const std::size_t found = rest_.find(end, start);
    if (found == std::string_view::npos) diagnostics_.refuse(here_, otherwise);
    return found + end.size();
  }

  std::size_t word_length() const {
    if (is_number(rest_)) return number_length(rest_, spelling_);
    const bool is_colour = spelling_ == Spelling::model && rest_.starts_with('#');
    if (!is_name(rest_) && !is_colour) return sign_length(rest_, spelling_);
    const bool parts_sizes =
        spelling_ == Spelling::model && !follows_space_ && !tokens_.empty() && is_number(tokens_.back().text);
    return parts_sizes ? 1 : length_while(rest_, 1, is_name_character);
  }

  void read_token() {
    Location where = here_;
    const bool is_text = spelling_ == Spelling::model && rest_.starts_with('"');
    const std::size_t length =
        is_text ? length_through("\"", 1, "this text has no closing quotation mark") : word_length();
    if (!is_text && length > longest_word)
      diagnostics_.refuse(where, fmt::format("a name or a number may have {} characters", longest_word));
    const std::string_view text = advance(length);
    where.length = here_.line == where.line ? here_.column - where.column : 1;
    tokens_.push_back({spelling_ == Spelling::model && !is_text ? lower_case(text) : std::string(text), where,
                       starts_line_, follows_space_});
    starts_line_ = follows_space_ = false;
  }

  Diagnostics& diagnostics_;
  Spelling spelling_;
  std::string_view rest_;
  Location here_;
  bool starts_line_ = true;
  bool follows_space_ = false;
  std::vector<Token> tokens_;
};

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && is_name_character(text.front()) && !is_digit(text.front());
}

bool is_number(std::string_view text) {
  text.remove_prefix(text.starts_with('.') ? 1 : 0);
  return !text.empty() && is_digit(text.front());
}

std::vector<Token> read_tokens(Diagnostics& diagnostics, int file, Spelling spelling) {
  return Lexer(diagnostics, file, spelling).read();
}

}  // namespace myxo::agents
