#pragma once

#include "sim/agents/language/reader/tokens.hpp"

namespace myxo::agents {

// Goes through the tokens of rule code, and writes each on its own line of the code for the compiler.
class Cursor {
 public:
  Cursor(std::string file, std::vector<Token> tokens);

  // Past the end, its text is empty.
  const Token& peek(std::size_t ahead = 0) const;
  bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  // Of the call whose bracket comes next.
  std::size_t count_arguments() const;

  // These move on. All but the first write the token, with its name prefixed or its float made exact.
  const Token& skip();
  const Token& take();
  const Token& take_name();
  bool accept(std::string_view text);
  void expect(std::string_view text);

  void write(std::string_view code);
  // Puts `code` in front of what has been written since the code had that size, on the line where that
  // begins.
  void write_before(std::size_t size, std::string_view code);
  const std::string& code() const { return code_; }
  // What has been written since the code had that size, on one line.
  std::string code_since(std::size_t size) const;

  // Both blame the line of the next token.
  [[noreturn]] void refuse(const std::string& cause, const std::string& advice = {}) const;
  [[noreturn]] void refuse_unexpected(std::string_view wanted) const;
  [[noreturn]] void refuse(const Token& token, const std::string& cause,
                           const std::string& advice = {}) const;

 private:
  void check_signs() const;
  std::string spelt_number(const Token& token) const;

  std::string file_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::string code_;
  int line_ = 1;
};

}  // namespace myxo::agents
