#pragma once

#include "sim/agents/language/tokens.hpp"

namespace myxo::agents {

// Goes through a list of tokens, for the parser of either language.
class TokenCursor {
 public:
  // Refuses braces that do not match, and characters that no code may hold.
  TokenCursor(Diagnostics& diagnostics, int file, std::vector<Token> tokens);

  // Past the last token, the text is empty.
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& previous() const { return tokens_[std::max<std::size_t>(next_, 1) - 1]; }
  bool at(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  std::size_t position() const { return next_; }
  void go_to(std::size_t position) { next_ = position; }

  const Token& take();
  bool accept(std::string_view text);
  const Token& expect(std::string_view text);

  // Both blame the next token.
  [[noreturn]] void refuse(const std::string& cause, const std::string& advice = {}) const;
  [[noreturn]] void refuse_unexpected(std::string_view wanted, const std::string& advice = {}) const;

  // Counts one level of nesting for as long as it lives, and refuses code that is nested too deeply.
  class Nesting {
   public:
    static constexpr int deepest = 200;

    explicit Nesting(TokenCursor& cursor);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --cursor_.depth_; }

   private:
    TokenCursor& cursor_;
  };

 private:
  Diagnostics& diagnostics_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace myxo::agents
