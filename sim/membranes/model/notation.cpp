#include "sim/membranes/model/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace myxo::membranes {
namespace {

std::string_view name_of(const System& system, Object object) {
  return object == no_object ? std::string_view("#") : system.objects.at(object);
}

std::string membrane_of(const System& system, const Outcome& outcome) {
  return fmt::format("{}[{}]", to_text(outcome.charge), name_of(system, outcome.object));
}

}  // namespace

bool naturally_before(const std::string& left, const std::string& right) {
  return strverscmp(left.c_str(), right.c_str()) < 0;
}

Multiset in_order_of_names(const System& system, Multiset multiset) {
  std::ranges::stable_sort(multiset, [&](const Item& left, const Item& right) {
    return naturally_before(system.objects.at(left.object), system.objects.at(right.object));
  });
  return multiset;
}

std::string to_text(const System& system, const Multiset& multiset) {
  if (multiset.empty()) return "#";
  std::string text;
  for (const Item& item : in_order_of_names(system, multiset)) {
    if (!text.empty()) text += ", ";
    text += name_of(system, item.object);
    if (item.count != 1) text += fmt::format("*{}", item.count);
  }
  return text;
}

std::string to_text(const System& system, const Rule& rule) {
  const std::string_view charge = to_text(rule.charge);
  const std::string_view object = name_of(system, rule.object);
  const std::string& label = system.labels.at(rule.label);
  const auto& [first, second] = rule.outcomes;
  if (rule.new_charge) {
    return fmt::format("{}[{}]'{} --> {}[{}]", charge, object, label, to_text(*rule.new_charge),
                       to_text(system, rule.products));
  }
  if (rule.kind == Rule::Kind::evolution) {
    return fmt::format("{}[{} --> {}]'{}", charge, object, to_text(system, rule.products), label);
  }
  if (rule.kind == Rule::Kind::send_in) {
    return fmt::format("{} {}[]'{} --> {}", object, charge, label, membrane_of(system, first));
  }
  const std::string left = fmt::format("{}[{}]'{} -->", charge, object, label);
  if (rule.kind == Rule::Kind::send_out) {
    return fmt::format("{} {} {}[]", left, name_of(system, first.object), to_text(first.charge));
  }
  if (rule.kind == Rule::Kind::dissolution) return fmt::format("{} {}", left, name_of(system, first.object));
  return fmt::format("{} {} {}", left, membrane_of(system, first), membrane_of(system, second));
}

std::string_view to_text(Charge charge) {
  if (charge == Charge::neutral) return "";
  return charge == Charge::plus ? "+" : "-";
}

std::optional<Object> find_object(const System& system, const std::string& name) {
  const auto found = std::ranges::find(system.objects, name);
  if (found == system.objects.end()) return std::nullopt;
  return static_cast<Object>(found - system.objects.begin());
}

}  // namespace myxo::membranes
