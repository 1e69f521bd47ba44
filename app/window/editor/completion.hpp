#pragma once

#include "app/window/editor/scanned_code.hpp"

// What the editor can say about the names in a text. It knows the words of the language, the names that the
// text has, and the `parameters` of the scene that is running.
namespace myxo {

struct Completion {
  std::size_t begin = 0;  // Where the name that ends at the cursor begins.
  // The other names that begin as it does, shortest first, and then those with a later part that does.
  std::vector<WordHelp> offers;
  bool is_whole = false;  // Whether what is typed is already a known name.
};

// It offers nothing inside a name, a number, a comment or a quotation, and everything between two tokens.
Completion complete(const ScannedCode& code, std::size_t cursor, const Parameters& parameters);

// Each way to use this name. It is empty if there is nothing to say, or if the token is not a name.
std::vector<WordHelp> help_on(const ScannedCode& code, const CodeToken& token, const Parameters& parameters);
// The help on the name that ends at the cursor, or else on the call whose arguments the cursor is among.
std::vector<WordHelp> help_at_cursor(const ScannedCode& code, std::size_t cursor,
                                     const Parameters& parameters);

}  // namespace myxo
