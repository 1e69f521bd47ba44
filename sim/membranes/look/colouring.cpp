#include "sim/membranes/look/colouring.hpp"

#include "base/text.hpp"
#include "sim/parameters/common_parameters.hpp"

namespace myxo::membranes {
namespace {

using namespace std::string_literals;

constexpr std::array<unsigned, hue_count> hues{0x4f8dff, 0x2fe0c0, 0xffb43c, 0xff5c9d, 0xa57bff,
                                               0xb6e84a, 0xff7a4a, 0x5ad4ff, 0xf2e6b0, 0xe86bf0};

// Unlike std::hash, it is the same on every computer.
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

void declare_look(Parameters& parameters) {
  parameters.add(
      {.name = "view.colour_by",
       .value = "charge"s,
       .help = "What a membrane's colour shows: its charge, its label, or how many of an object it holds.",
       .effect = Effect::view,
       .choices = {"charge", "label", "object"}});
  const auto tidy = [](std::string_view name, const Place&) {
    return replace_all(std::string(name), " ", "");
  };
  const auto implies = [](std::string_view) { return std::vector<std::pair<std::string, Value>>{}; };
  parameters.add({.name = "view.object",
                  .value = ""s,
                  .help = "The object to colour by, such as c{18}. In the window, click an object's name.",
                  .effect = Effect::view,
                  .free_text = FreeText{tidy, implies},
                  .matters_when = {"view.colour_by", "object"}});
  for (const auto& [name, colour] :
       {std::pair{"neutral", 0x2cbfe0U}, {"plus", 0xffa63dU}, {"minus", 0xa866ffU}}) {
    parameters.add({.name = "view."s + name,
                    .value = Colour::from_hex(colour),
                    .help = fmt::format("The colour of a membrane whose charge is {}.", name),
                    .effect = Effect::view,
                    .matters_when = {"view.colour_by", "charge"}});
  }
  parameters.add({.name = "view.ground",
                  .value = Colour{0.02F, 0.028F, 0.05F},
                  .help = "The colour of the environment.",
                  .effect = Effect::view});
}

std::optional<Object> find_object(const System& system, const std::string& name) {
  const auto found = std::ranges::find(system.objects, name);
  if (found == system.objects.end()) return std::nullopt;
  return static_cast<Object>(found - system.objects.begin());
}

int hue_of(std::string_view object) {
  return static_cast<int>(stem_hash(object) % hue_count);
}

Colour colour_of_hue(int hue) {
  return Colour::from_hex(hues.at(hue));
}

Specks specks_of(const System& system, const Multiset& contents, std::uint32_t turn) {
  std::array<double, hue_count> totals{};
  for (const Item& item : contents)
    totals.at(hue_of(system.objects[item.object])) += static_cast<double>(item.count);
  Specks specks{turn};
  const std::span sites(specks.now);
  // The hues take sites by turns, each from a start of its own, so that a speck stays while its objects do.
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

void Dyes::mix(const Sitting& sitting, const Buffer& colour_map) {
  const Tree& tree = sitting.colony.tree();
  const int way = parameters_.choice("view.colour_by");
  inks_.assign(ink_count, glm::vec4(0));
  float most = 1;
  if (way == dye_by_charge) {
    key_by_charge();
  } else if (way == dye_by_label) {
    key_by_label(sitting.system);
  } else {
    const auto& name = parameters_.get<std::string>("view.object");
    const std::optional<Object> object = find_object(sitting.system, name);
    most = count(sitting, object);
    key_by_count(object         ? name
                 : name.empty() ? "No object is chosen"
                                : "There is no object " + name,
                 most, colour_map);
  }
  for (int hue = 0; hue < hue_count; ++hue) inks_.emplace_back(colour_of_hue(hue).linear(), 0);
  device_.resize(palette_, inks_.size() * sizeof(glm::vec4));
  palette_.write(inks_);
  device_.reserve(by_turn_, tree.count);
  device_.compile(look_kernels)
      .kernel("dye_membranes")
      .launch(Range::line(tree.positions), tree.membranes, tree.charges, tree.positions, way, counts_, most,
              by_turn_);
}

float Dyes::count(const Sitting& sitting, std::optional<Object> object) {
  const Tree& tree = sitting.colony.tree();
  device_.reserve(counts_, sizeof(float) * tree.positions);
  counts_.fill(0);
  if (!object) return 1;
  sitting.colony.count_into(counts_, *object);
  Buffer most = device_.buffer(sizeof(float));
  device_.compile(look_kernels)
      .kernel("find_most")
      .launch(Range::line((tree.positions / 256) + 1), counts_, tree.charges, tree.positions, tree.skin,
              most);
  return std::max(most.read_one<float>(), 1.0F);
}

std::vector<glm::vec3> Dyes::read_inks(std::uint32_t turns) const {
  std::vector<glm::vec3> inks;
  for (const std::uint8_t dye : by_turn_.read<std::uint8_t>(turns)) inks.emplace_back(inks_[dye]);
  return inks;
}

void Dyes::key_by_charge() {
  legend_ = Legend{"charge"};
  for (std::size_t charge = 0; charge < charge_names.size(); ++charge) {
    inks_[charge] = {parameters_.get<Colour>("view."s + charge_names.at(charge)).linear(), 0};
    add_to_key(charge_names.at(charge), charge);
  }
}

void Dyes::key_by_label(const System& system) {
  legend_ = Legend{"label"};
  for (std::size_t hue = 0; hue < std::min<std::size_t>(hue_count, system.labels.size()); ++hue) {
    inks_[hue] = {colour_of_hue(static_cast<int>(hue)).linear(), 0};
    add_to_key(system.labels[hue] + (hue + hue_count < system.labels.size() ? "\u2026" : ""), hue);
  }
}

void Dyes::key_by_count(const std::string& name, float most, const Buffer& colour_map) {
  legend_ = Legend{name, 0, most, true};
  if (parameters_.get<std::string>("view.style") == "plain") {
    inks_ = colour_map.read<glm::vec4>(ink_count);
    return;
  }
  // Membranes with none stay dim, so that a few among many stand out.
  const auto ink = [](unsigned colour) { return Colour::from_hex(colour).linear(); };
  inks_[0] = {ink(0x27508f), 0};
  for (int level = 1; level < ink_count; ++level) {
    const float share = static_cast<float>(level) / (ink_count - 1);
    inks_[level] = {blend_perceptually(ink(0x9a5cf0), ink(0xffc04a), share) * (1 + (1.5F * share * share)),
                    0};
  }
  constexpr int stops = 4;
  double last = -1;
  for (int stop = 0; stop <= stops; ++stop) {
    const double count = std::round(std::pow(1.0 + most, 1.0 * stop / stops) - 1);
    if (std::exchange(last, count) != count)
      add_to_key(fmt::format("{:.6g}", count),
                 std::lround((ink_count - 1) * std::log1p(count) / std::log1p(most)));
  }
}

void Dyes::add_to_key(std::string name, std::size_t ink) {
  const glm::vec3 light(inks_.at(ink));
  legend_->key.emplace_back(std::move(name),
                            colour_from_linear(light / std::max({light.x, light.y, light.z, 1.0F})));
}

}  // namespace myxo::membranes
