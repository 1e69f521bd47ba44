#include "sim/life/life_parameters.hpp"

#include <cmath>

#include "sim/parameters/common_parameters.hpp"

namespace myxo::life {
namespace {

using namespace std::string_literals;
using Implied = std::vector<std::pair<std::string, Value>>;

struct NamedEdges {
  const char* name;
  Edges edges;
};

constexpr auto named_edges = std::to_array<NamedEdges>({{"open", {Edge::open, Edge::open}},
                                                        {"wrap", {Edge::wrap, Edge::wrap}},
                                                        {"walls", {Edge::dead, Edge::dead}},
                                                        {"wrap-x", {Edge::wrap, Edge::dead}},
                                                        {"wrap-y", {Edge::dead, Edge::wrap}},
                                                        {"wrap-x-open-y", {Edge::wrap, Edge::open}},
                                                        {"open-x-wrap-y", {Edge::open, Edge::wrap}},
                                                        {"walls-x-open-y", {Edge::dead, Edge::open}},
                                                        {"open-x-walls-y", {Edge::open, Edge::dead}}});

// The values of world.size and world.edges that a rule's bounds imply. An open axis takes its size from
// `otherwise`.
Implied world_within(const Bounds& bounds, Size otherwise) {
  const auto [width, height] = bounds.size.sides();
  const Edges edges{width > 0 ? bounds.edge : Edge::open, height > 0 ? bounds.edge : Edge::open};
  return {{"world.size", Size{width > 0 ? width : otherwise.width, height > 0 ? height : otherwise.height}},
          {"world.edges", std::string(std::ranges::find(named_edges, edges, &NamedEdges::edges)->name)}};
}

FreeText rule_text() {
  FreeText text{
      .tidy = [](std::string_view rule, const Place& place) { return Rule::parse(rule, place).name; },
      .implies =
          [](std::string_view rule) {
            const Bounds bounds = Rule::parse(rule).bounds;
            const int side = std::max(bounds.size.width, bounds.size.height);
            return bounds.edge == Edge::open ? Implied{} : world_within(bounds, {side, side});
          }};
  for (const auto& [name, rule] : named_rules()) text.examples.emplace_back(name, rule);
  return text;
}

void declare_soup(Parameters& parameters) {
  const auto add_share = [&](const char* name, double value, const char* label, const char* help) {
    parameters.add({.name = name,
                    .value = value,
                    .low = 0,
                    .high = 1,
                    .help = help,
                    .effect = Effect::restart,
                    .label = label});
  };
  add_share("life.density", 0.35, "Soup density", "The share of the soup's cells that start alive.");
  parameters.add({.name = "life.soup",
                  .value = "everywhere"s,
                  .help = "Where the random cells are sown.",
                  .effect = Effect::restart,
                  .choices = {"everywhere", "disc", "ring"},
                  .label = "Soup shape"});
  add_share("life.soup_size", 0.8, "Soup size",
            "The width of a disc or a ring, as a share of the world's shorter side.");
}

void declare_look(Parameters& parameters) {
  const auto add = [&](const char* name, Value value, const char* label, const char* help) {
    parameters.add({.name = name,
                    .value = std::move(value),
                    .low = 0,
                    .high = 0.99,
                    .help = help,
                    .effect = Effect::view,
                    .matters_when = in_style("lit"),
                    .label = label});
  };
  parameters.set("view.colour_map", "grey"s);
  add("view.trails", 0.88, "Afterglow",
      "How long births flash and deaths glow. At 0, a cell's colour shows its state alone.");
  add("view.ground", Colour{0.03F, 0.035F, 0.06F}, "Dead cells", "The colour of dead cells.");
  add("life.colour", Colour::from_hex(0x3fb8e0), "Live cells", "The colour of live cells.");
  add("life.newborn", Colour::from_hex(0xffe9b0), "Newborn cells", "The flash of a birth.");
  add("life.dying", Colour::from_hex(0xff6a2b), "Dying cells",
      "The colour of a cell that has just died, or begun to.");
  add("life.faded", Colour::from_hex(0x4a1f8f), "Faded cells", "The colour that it cools to.");
}

}  // namespace

void declare_parameters(Parameters& parameters) {
  add_common_parameters(parameters, CameraRange::boundless);
  parameters.add({.name = "life.rule",
                  .value = "B3/S23"s,
                  .help = "Births and survivals as Golly writes them, such as B36/S23, B2/S/3 or B2-a/S12.",
                  .free_text = rule_text(),
                  .label = "Rule"});
  declare_soup(parameters);
  parameters.add({"world.size", Size{320, 240}, 1, longest_side,
                  "Width and height. With open edges, it is only what the camera frames and a soup fills.",
                  Effect::restart, "cells"});
  Parameter edges{.name = "world.edges",
                  .value = "wrap"s,
                  .help =
                      "An open world has no end. Beyond walls all cells are dead, and an edge that wraps "
                      "joins the opposite one.",
                  .effect = Effect::restart};
  for (const NamedEdges& named : named_edges) edges.choices.emplace_back(named.name);
  parameters.add(std::move(edges));
  declare_look(parameters);
}

void drop_soup(Parameters& parameters) {
  for (const char* name : {"life.density", "life.soup", "life.soup_size"}) parameters.remove(name);
}

void adopt_pattern(Parameters& parameters, const Pattern& pattern) {
  const auto framed = [](std::int64_t side) {
    return static_cast<int>(std::min<std::int64_t>(side + (side / 8) + 48, longest_side));
  };
  if (pattern.rule) parameters.set("life.rule", pattern.rule->name);
  const Bounds bounds = pattern.rule ? pattern.rule->bounds : Bounds{};
  for (const auto& [name, value] :
       world_within(bounds, {framed(pattern.box.width), framed(pattern.box.height)}))
    parameters.set(name, value);
}

Edges edges_of(const Parameters& parameters) {
  return named_edges.at(parameters.choice("world.edges")).edges;
}

Soup soup_of(const Parameters& parameters) {
  const auto [width, height] = parameters.get<Size>("world.size").sides();
  return {.seed = static_cast<std::uint64_t>(parameters.get<std::int64_t>("seed")),
          .width = width,
          .height = height,
          .chance = static_cast<unsigned>(
              std::lround(std::ldexp(parameters.get<double>("life.density"), soup_digits))),
          .shape = parameters.choice("life.soup"),
          .radius = static_cast<int>(
              std::lround(parameters.get<double>("life.soup_size") * std::min(width, height) / 2))};
}

}  // namespace myxo::life
