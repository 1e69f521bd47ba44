#include "sim/agents/engine/packed_params.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/agents/model/variables.hpp"
#include "sim/files/life_rule_3d.hpp"

namespace myxo::agents {
namespace {

Buffer upload(Device& device, const std::vector<Picture>& pictures) {
  if (pictures.empty()) return {};
  constexpr std::size_t levels = 256;
  std::vector<std::uint32_t> head;
  head.reserve(levels + (4 * pictures.size()));
  for (unsigned level = 0; level < levels; ++level)
    head.push_back(std::lround(Colour::from_hex(level).linear().z * 65535));
  std::uint64_t end = levels + (4 * pictures.size());
  for (const Picture& picture : pictures) {
    head.insert(head.end(), {static_cast<std::uint32_t>(picture.size.width),
                             static_cast<std::uint32_t>(picture.size.height), static_cast<std::uint32_t>(end),
                             static_cast<std::uint32_t>(end >> 32)});
    end += picture.pixels ? picture.pixels->size() : 0;
  }

  const std::array size{end * sizeof(std::uint32_t)};
  device.require_memory("the set of pictures", size);
  Buffer buffer = device.buffer(size[0]);
  buffer.write(head);
  std::size_t start = head.size();
  for (const Picture& picture : pictures) {
    if (!picture.pixels) continue;
    buffer.write(*picture.pixels, start);
    start += picture.pixels->size();
  }
  return buffer;
}

}  // namespace

bool PackedParams::update(Device& device, const Model& model, const Parameters& parameters) {
  std::vector<std::uint32_t> words;
  std::vector<std::uint32_t> more_words;
  std::vector<Picture> pictures;
  std::vector<std::uint32_t> table_words;
  const std::size_t overflow = first_overflowing(model.params);
  // The table has the model's parameters in the same order, so one pass finds them all.
  auto parameter = parameters.all().begin();
  for (std::size_t i = 0; i < model.params.size(); ++i) {
    parameter = std::ranges::find(parameter, parameters.all().end(), model.params[i].name, &Parameter::name);
    const Value& value = parameter->value;
    std::vector<std::uint32_t>& to = is_in_table(value) ? table_words : i < overflow ? words : more_words;
    if (const auto* colour = std::get_if<Colour>(&value)) {
      for (int part = 0; part < 3; ++part) to.push_back(to_word(double{colour->linear()[part]}));
    } else if (const auto* numbers = std::get_if<Numbers>(&value)) {
      for (const double part : numbers->parts) to.push_back(to_word(part));
    } else if (const auto* picture = std::get_if<Picture>(&value)) {
      to.push_back(pictures.size());
      pictures.push_back(*picture);
    } else if (parameter->free_text) {
      const LifeRule3d rule = LifeRule3d::parse(std::get<std::string>(value));
      to.insert(to.end(), {rule.survival, rule.birth, rule.neighbours()});
    } else {
      to.push_back(std::holds_alternative<std::string>(value) ? parameters.choice(parameter->name)
                                                              : to_word(value));
    }
  }
  if (words.empty()) words.push_back(0);
  table_words.insert(table_words.end(), more_words.begin(), more_words.end());

  if (!std::ranges::equal(pictures, uploaded_, {}, &Picture::pixels, &Picture::pixels)) {
    pictures_ = upload(device, pictures);
    uploaded_ = std::move(pictures);
  }
  const bool table_has_changed = std::exchange(table_words_, table_words) != table_words;
  if (table_has_changed) table_ = device.buffer_of(table_words);
  return std::exchange(words_, words) != words || table_has_changed;
}

}  // namespace myxo::agents
