#include "sim/agents/language/token_cursor.hpp"

#include "base/text.hpp"

namespace myxo::agents {

TokenCursor::TokenCursor(Diagnostics& diagnostics, int file, std::vector<Token> tokens)
    : diagnostics_(diagnostics), tokens_(std::move(tokens)) {
  // These mistakes would otherwise show as some other, further on.
  std::vector<Location> open;
  for (const Token& token : tokens_) {
    if (static_cast<unsigned char>(token.text.front()) > 127) {
      diagnostics.refuse(token.where, "outside comments, rules may hold only plain letters, digits and signs",
                         "Type this character again, if it was pasted from a document.");
    }
    if (token.text == "{") open.push_back(token.where);
    if (token.text == "}" && open.empty()) diagnostics.refuse(token.where, "this '}' closes nothing");
    if (token.text == "}") open.pop_back();
  }
  if (!open.empty()) diagnostics.refuse(open.front(), "this '{' is never closed");
  tokens_.push_back({"", tokens_.empty() ? Location{file, 1, 1} : tokens_.back().where, true});
}

const Token& TokenCursor::take() {
  const Token& token = peek();
  next_ = std::min(next_ + 1, tokens_.size() - 1);
  return token;
}

bool TokenCursor::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

const Token& TokenCursor::expect(std::string_view text) {
  if (!at(text)) refuse_unexpected(fmt::format("'{}'", text));
  return take();
}

void TokenCursor::refuse(const std::string& cause, const std::string& advice) const {
  diagnostics_.refuse(peek().where, cause, advice);
}

void TokenCursor::refuse_unexpected(std::string_view wanted, const std::string& advice) const {
  constexpr std::size_t most_shown = 40;
  // What is missing at the end of a line is that line's mistake.
  const Token& last = previous();
  if (next_ > 0 && (at("") || (last.where.line < peek().where.line && (wanted.starts_with('\'') || at("}")))))
    diagnostics_.refuse(last.where,
                        fmt::format("expected {} after '{}'", wanted, first_bytes(last.text, most_shown)),
                        advice);
  refuse(fmt::format("expected {}, not '{}'", wanted, first_bytes(peek().text, most_shown)), advice);
}

TokenCursor::Nesting::Nesting(TokenCursor& cursor) : cursor_(cursor) {
  if (cursor.depth_ == deepest) cursor.refuse("this code is nested too deeply");
  ++cursor.depth_;
}

}  // namespace myxo::agents
