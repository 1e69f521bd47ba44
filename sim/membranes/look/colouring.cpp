#include "sim/membranes/look/colouring.hpp"

#include "sim/membranes/look/specks.hpp"
#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes {

void Colouring::update(const Subject& subject, const Buffer& colour_map) {
  const Tree& tree = subject.computation.tree();
  const int colour_by = parameters_.choice("view.colour_by");
  colours_.assign(colour_count, glm::vec4(0));
  float most = 1;
  if (colour_by == colour_by_charge) {
    key_by_charge();
  } else if (colour_by == colour_by_label) {
    key_by_label(subject.system);
  } else {
    const auto& name = parameters_.get<std::string>("view.object");
    const std::optional<Object> object = find_object(subject.system, name);
    most = count(subject, object);
    key_by_count(object         ? name
                 : name.empty() ? "No object is chosen"
                                : "There is no object " + name,
                 most, colour_map);
  }
  for (int hue = 0; hue < hue_count; ++hue) colours_.emplace_back(colour_of_hue(hue).linear(), 0);
  device_.resize(palette_, colours_.size() * sizeof(glm::vec4));
  palette_.write(colours_);
  device_.reserve(by_preorder_, tree.count);
  device_.compile(look_kernels)
      .kernel("colour_membranes")
      .launch(Range::line(tree.positions), tree.membranes, tree.charges, tree.positions, colour_by, counts_,
              most, by_preorder_);
}

float Colouring::count(const Subject& subject, std::optional<Object> object) {
  const Tree& tree = subject.computation.tree();
  device_.reserve(counts_, sizeof(float) * tree.positions);
  counts_.fill(0);
  if (!object) return 1;
  subject.computation.count_into(counts_, *object);
  Buffer most = device_.buffer(sizeof(float));
  device_.compile(look_kernels)
      .kernel("find_most")
      .launch(Range::line((tree.positions / 256) + 1), counts_, tree.charges, tree.positions, tree.skin,
              most);
  return std::max(most.read_one<float>(), 1.0F);
}

std::vector<glm::vec3> Colouring::read_colours(std::uint32_t membranes) const {
  std::vector<glm::vec3> colours;
  for (const std::uint8_t index : by_preorder_.read<std::uint8_t>(membranes))
    colours.emplace_back(colours_[index]);
  return colours;
}

void Colouring::key_by_charge() {
  legend_ = Legend{"charge"};
  for (std::size_t charge = 0; charge < charge_names.size(); ++charge) {
    colours_[charge] = {parameters_.get<Colour>(std::string("view.") + charge_names.at(charge)).linear(), 0};
    add_to_key(charge_names.at(charge), charge);
  }
}

void Colouring::key_by_label(const System& system) {
  legend_ = Legend{"label"};
  for (std::size_t hue = 0; hue < std::min<std::size_t>(hue_count, system.labels.size()); ++hue) {
    colours_[hue] = {colour_of_hue(static_cast<int>(hue)).linear(), 0};
    add_to_key(system.labels[hue] + (hue + hue_count < system.labels.size() ? "\u2026" : ""), hue);
  }
}

void Colouring::key_by_count(const std::string& name, float most, const Buffer& colour_map) {
  legend_ = Legend{name, 0, most, true};
  if (parameters_.get<std::string>("view.style") == "plain") {
    colours_ = colour_map.read<glm::vec4>(colour_count);
    return;
  }
  // Membranes with none stay dim, so that a few among many stand out.
  const auto linear = [](unsigned hex) { return Colour::from_hex(hex).linear(); };
  colours_[0] = {linear(0x27508f), 0};
  for (int level = 1; level < colour_count; ++level) {
    const float share = static_cast<float>(level) / (colour_count - 1);
    colours_[level] = {
        blend_perceptually(linear(0x9a5cf0), linear(0xffc04a), share) * (1 + (1.5F * share * share)), 0};
  }
  constexpr int stops = 4;
  double last = -1;
  for (int stop = 0; stop <= stops; ++stop) {
    const double count = std::round(std::pow(1.0 + most, 1.0 * stop / stops) - 1);
    if (std::exchange(last, count) != count)
      add_to_key(fmt::format("{:.6g}", count),
                 std::lround((colour_count - 1) * std::log1p(count) / std::log1p(most)));
  }
}

void Colouring::add_to_key(std::string name, std::size_t colour) {
  const glm::vec3 light(colours_.at(colour));
  legend_->key.emplace_back(std::move(name),
                            colour_from_linear(light / std::max({light.x, light.y, light.z, 1.0F})));
}

}  // namespace myxo::membranes
