#pragma once

#include <string>
#include <vector>

namespace myxo {

// One way to use a word of a language. A word that has several has an entry for each.
struct WordHelp {
  std::string name;
  std::string usage;  // Such as "forward(distance)".
  std::string help;
  bool is_keyword = false;
};

// What an editor must know of a language in order to colour, comment, complete and explain a text in it.
struct Language {
  std::string extension;
  std::string line_comment = "//";
  bool has_block_comments = false;
  // Whether the sign of a line comment is also an operator, as // is in P-Lingua.
  bool line_comment_divides = false;
  bool quotes_span_lines = false;
  // Whether the text is keys and values under [headings], with strings as TOML writes them.
  bool has_tables = false;
  bool ignores_case = false;
  bool capitalises_types = false;
  char word_sign = 0;    // A sign with which a word may begin, such as the # of #if.
  char colour_sign = 0;  // The sign that begins a colour, such as #ffb03a.
  std::vector<WordHelp> words;
};

}  // namespace myxo
