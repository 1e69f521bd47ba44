#pragma once

#include <string>
#include <vector>

#include "sim/kinds.hpp"

namespace myxo {

// What the editor knows of the name that ends at the cursor.
struct Completion {
  std::string typed;
  std::vector<std::string> names;  // The longer names that begin with it, shortest first.
  const WordHelp* word = nullptr;  // The word of the language that it is, or that Tab would make it.

  // What Tab adds.
  std::string ending() const { return names.empty() ? "" : names.front().substr(typed.size()); }
};

// Offers the words of the language, and the names that the text has elsewhere, outside comments and quotes.
Completion complete(std::string_view text, std::size_t cursor, const ModelFormat& format);

}  // namespace myxo
