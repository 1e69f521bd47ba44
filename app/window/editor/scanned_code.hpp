#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/language.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

const Language& language_of(const SceneText& file);

struct CodeToken {
  enum class Kind : std::uint8_t { space, comment, quotation, number, name, heading, sign };

  Kind kind = Kind::sign;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// A text cut into tokens, which cover all of it. Any text can be scanned, whatever its mistakes.
class ScannedCode {
 public:
  ScannedCode(std::string text, const Language& language);

  const std::string& text() const { return text_; }
  const Language& language() const { return *language_; }
  const std::vector<CodeToken>& tokens() const { return tokens_; }
  std::string_view text_of(const CodeToken& token) const;
  // The token that has the byte at `position`, or null beyond the text.
  const CodeToken* token_at(std::size_t position) const;
  // The name that the cursor is in or just after, or null.
  const CodeToken* name_before(std::size_t cursor) const;
  bool is_same_name(std::string_view one, std::string_view other) const;

  // The positions of a bracket beside the cursor and of its partner. Those in comments and quotes are
  // skipped.
  std::optional<std::pair<std::size_t, std::size_t>> brackets_at(std::size_t cursor) const;
  // The innermost ( that is still open at the cursor, or null.
  const CodeToken* open_parenthesis(std::size_t cursor) const;

 private:
  std::optional<std::size_t> partner_of(const CodeToken& bracket) const;

  std::string text_;
  const Language* language_;
  std::vector<CodeToken> tokens_;
};

}  // namespace myxo
