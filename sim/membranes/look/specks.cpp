#include "sim/membranes/look/specks.hpp"

#include <algorithm>
#include <span>

namespace myxo::membranes {
namespace {

constexpr std::array<unsigned, hue_count> hues{0x4f8dff, 0x2fe0c0, 0xffb43c, 0xff5c9d, 0xa57bff,
                                               0xb6e84a, 0xff7a4a, 0x5ad4ff, 0xf2e6b0, 0xe86bf0};

// Hashes a name without its indices. Unlike std::hash, it gives the same result on every computer.
unsigned stem_hash(std::string_view object) {
  unsigned hash = 0;
  for (const char letter : object.substr(0, object.find('{')))
    hash = (hash * 31) + static_cast<unsigned char>(letter);
  return hash;
}

bool is_corner(int site) {
  return site % speck_grid % (speck_grid - 1) == 0 && site / speck_grid % (speck_grid - 1) == 0;
}

}  // namespace

int hue_of(std::string_view object) {
  return static_cast<int>(stem_hash(object) % hue_count);
}

Colour colour_of_hue(int hue) {
  return Colour::from_hex(hues.at(hue));
}

Specks specks_of(const System& system, const Multiset& contents, std::uint32_t preorder) {
  std::array<double, hue_count> totals{};
  for (const Item& item : contents)
    totals.at(hue_of(system.objects[item.object])) += static_cast<double>(item.count);
  Specks specks{preorder};
  const std::span sites(specks.now);
  // The hues take sites in rotation, each from its own starting site, so that a speck stays in place while
  // its objects remain.
  int free_sites = speck_sites - 4;
  for (int round = 1; round <= speck_sites / 2; ++round) {
    for (int hue = 0; hue < hue_count && free_sites > 0; ++hue) {
      if (totals.at(hue) < (round <= 4 ? round : 1 << (round - 2))) continue;
      int site = ((hue * 7) + (round * 11)) % speck_sites;
      while (sites[site] != 0 || is_corner(site)) site = (site + 8) % speck_sites;
      sites[site] = static_cast<unsigned char>(hue + 1);
      --free_sites;
    }
  }
  std::ranges::copy(sites, std::begin(specks.before));
  return specks;
}

}  // namespace myxo::membranes
