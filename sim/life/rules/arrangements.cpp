#include "sim/life/rules/arrangements.hpp"

#include <array>

namespace myxo::life {
namespace {

enum Neighbour : unsigned { nw = 1, n = 2, ne = 4, w = 8, e = 32, sw = 64, s = 128, se = 256 };

struct NamedArrangement {
  char letter;
  unsigned cells;
};

// Hensel's notation has a letter for each arrangement, up to symmetry. These are the letters for one to four
// live neighbours. Those for five to seven are the complements of those for three to one.
constexpr auto named_arrangements = std::to_array<NamedArrangement>({{'c', nw},
                                                                     {'e', n},
                                                                     {'a', nw | n},
                                                                     {'c', nw | ne},
                                                                     {'e', n | w},
                                                                     {'i', w | e},
                                                                     {'k', nw | e},
                                                                     {'n', ne | sw},
                                                                     {'a', nw | n | w},
                                                                     {'c', nw | ne | sw},
                                                                     {'e', n | w | e},
                                                                     {'i', nw | n | ne},
                                                                     {'j', n | ne | w},
                                                                     {'k', n | e | sw},
                                                                     {'n', nw | ne | w},
                                                                     {'q', n | ne | sw},
                                                                     {'r', nw | w | e},
                                                                     {'y', nw | e | sw},
                                                                     {'a', nw | n | ne | w},
                                                                     {'c', nw | ne | sw | se},
                                                                     {'e', n | w | e | s},
                                                                     {'i', nw | ne | w | e},
                                                                     {'j', n | w | e | sw},
                                                                     {'k', nw | n | e | sw},
                                                                     {'n', nw | n | ne | sw},
                                                                     {'q', n | ne | e | sw},
                                                                     {'r', nw | n | w | e},
                                                                     {'t', nw | w | e | sw},
                                                                     {'w', n | ne | w | sw},
                                                                     {'y', nw | ne | e | sw},
                                                                     {'z', ne | w | e | sw}});
// clang-format on

// The image of `cells` under one of the square's eight symmetries.
unsigned image_of(unsigned cells, unsigned symmetry) {
  unsigned image = 0;
  for (unsigned bit = 0; bit < 9; ++bit) {
    const unsigned x = (symmetry & 1) != 0 ? 2 - (bit % 3) : bit % 3;
    const unsigned y = (symmetry & 2) != 0 ? 2 - (bit / 3) : bit / 3;
    image |= (cells >> bit & 1) << ((symmetry & 4) != 0 ? (3 * x) + y : (3 * y) + x);
  }
  return image;
}

}  // namespace

RuleTable arrangements_counting(int count, unsigned neighbours) {
  RuleTable set;
  for (unsigned cells = 0; cells < neighbourhoods; ++cells)
    set[cells] = (cells & centre_bit) == 0 && std::popcount(cells & neighbours) == count;
  return set;
}

RuleTable arrangements_of(int count, char letter) {
  RuleTable set;
  for (const NamedArrangement& named : named_arrangements) {
    const unsigned cells = count > 4 ? eight_neighbours ^ named.cells : named.cells;
    if (named.letter != letter || std::popcount(cells) != count) continue;
    for (unsigned symmetry = 0; symmetry < 8; ++symmetry) set[image_of(cells, symmetry)] = true;
  }
  return set;
}

std::string spell_counts(const RuleTable& set, unsigned neighbours) {
  std::string text;
  for (int count = 0; count <= std::popcount(neighbours); ++count) {
    const RuleTable whole = arrangements_counting(count, neighbours);
    if ((set & whole).none()) continue;
    text += static_cast<char>('0' + count);
    if ((set & whole) == whole) continue;
    std::string present;
    std::string absent = "-";
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const RuleTable members = arrangements_of(count, letter);
      if (members.any()) ((set & members).any() ? present : absent) += letter;
    }
    text += absent.size() < present.size() ? absent : present;
  }
  return text;
}

}  // namespace myxo::life
