#pragma once

#include "sim/agents/formats/creature_cells.hpp"
#include "sim/fields/plane_registry.hpp"
#include "sim/interfaces/clipboard.hpp"
#include "sim/parameters/parameters.hpp"

// The creatures of Lenia's files. This format is the only code that knows the names in lenia.model.
namespace myxo::agents {

// The numbers of Lenia's rule. The letters are their names in its files.
struct CreatureRule {
  // Reads them from a model for which `takes_creatures` holds.
  static CreatureRule of(const Parameters& parameters);
  // The values of that model's parameters. Throws an Error if the model does not allow one of them.
  std::vector<std::pair<std::string, Value>> values_for(const Parameters& parameters) const;

  double radius = 0;          // R
  double slowness = 0;        // T
  double centre = 0;          // m
  double width = 0;           // s
  std::vector<double> peaks;  // b
  int ring_shape = 1;         // kn
  int growth_shape = 1;       // gn
};

// Its `id` is its code, followed by ":2" if it is the second to have that code.
struct Creature : CatalogueEntry {
  // How much its cells are enlarged for a world of this radius. A code that begins with ~ is never scaled.
  double scale_in(const Parameters& parameters) const;
  bool is_3d() const { return cells.find('%') != std::string::npos; }
  // A world in which it has room to move.
  Size suitable_world() const;

  std::string code;
  std::string chinese_name;
  CreatureRule rule;
  std::string cells;  // They stay in their run-length code until they are needed.
};

inline constexpr const char* field_of_creatures = "cells";

// Whether a model has the field and the parameters of lenia.model, as a user's copy of it does.
bool takes_creatures(const PlaneRegistry& planes, const Parameters& parameters);

}  // namespace myxo::agents
