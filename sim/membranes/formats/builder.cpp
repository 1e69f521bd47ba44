#include "sim/membranes/formats/builder.hpp"

#include <algorithm>

#include "sim/membranes/notation.hpp"

namespace myxo::membranes {
namespace {

std::uint32_t number_of(const std::string& name, std::vector<std::string>& names,
                        std::unordered_map<std::string, std::uint32_t>& numbers) {
  const auto [entry, is_new] = numbers.try_emplace(name, names.size());
  if (is_new) names.push_back(name);
  return entry->second;
}

}  // namespace

Object Builder::object(const std::string& name) {
  return number_of(name, system.objects, objects_);
}

Label Builder::label(const std::string& name) {
  return number_of(name, system.labels, labels_);
}

std::optional<std::uint32_t> Builder::add(Rule rule) {
  system.rules.push_back(std::move(rule));
  const auto [entry, is_new] = rules_.insert(system.rules.size() - 1);
  if (is_new) return std::nullopt;
  system.rules.pop_back();
  return *entry;
}

std::string Builder::repeats(std::uint32_t first, std::uint64_t count) const {
  return fmt::format("the rule {} is repeated, and counts once{}", to_text(system, system.rules[first]),
                     count > 1 ? fmt::format(" ({} repeats in all)", count) : "");
}

std::size_t Builder::ByNumber::operator()(std::uint32_t number) const {
  const Rule& rule = (*rules)[number];
  std::uint64_t hash = 0;
  const auto mix = [&](auto... parts) {
    ((hash = (hash * 0x9E3779B97F4A7C15) + static_cast<std::uint64_t>(parts)), ...);
  };
  mix(rule.kind, rule.label, rule.charge, rule.object);
  for (const Outcome& outcome : rule.outcomes) mix(outcome.charge, outcome.object);
  for (const Item& item : rule.products) mix(item.object, item.count);
  return hash;
}

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char character) { return character >= ' ' && character <= '~'; });
}

}  // namespace myxo::membranes
