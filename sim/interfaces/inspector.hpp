#pragma once

#include <cstdio>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "sim/interfaces/carpet.hpp"
#include "sim/parameters/colour.hpp"

namespace myxo {

// How many copies of one object there are, and the colour in which the picture shows them.
struct ObjectCount {
  std::string object;
  std::uint64_t count = 0;
  Colour colour;
};

// A part of the world that holds objects.
struct CompartmentContents {
  std::string name;
  std::vector<std::pair<std::string, std::string>> facts;  // Pairs of a name and a value.
  std::vector<ObjectCount> objects;                        // In the order of their names.
};

struct RuleUse {
  std::size_t rule = 0;
  std::uint64_t times = 0;
};

// Inspects the compartments and rules of a world whose rules rewrite objects.
class Inspector {
 public:
  // What the world has computed, in words such as "92 solutions". There is none until it halts.
  virtual std::optional<std::string> answer() const = 0;
  // The compartments that are always there. Their names are keys of `myxo run --json`.
  virtual std::vector<CompartmentContents> fixed_compartments() = 0;

  // Selects the compartment that is shown at `place`, or clears the selection. The picture marks the selected
  // compartment, which stays selected from step to step.
  virtual void choose(std::optional<glm::dvec2> place) = 0;
  virtual std::optional<CompartmentContents> chosen() = 0;
  // Sets the view's parameters so that the picture shows where this object is.
  virtual void colour_by(const std::string& object) = 0;

  // Rules count from 0, in the order of their file.
  virtual std::string rule_text(std::size_t rule) const = 0;
  // The rules that were used in the last step.
  virtual std::vector<RuleUse> rules_used() const = 0;
  virtual const Carpet& carpet() const = 0;
  // A saved state does not include the carpet, so a checkpoint restores it with this.
  virtual void restore_carpet(const Carpet& carpet) = 0;

  // Prints the rules of the last step, and all that the world then holds.
  virtual void trace(std::FILE* stream) = 0;

 protected:
  ~Inspector() = default;
};

}  // namespace myxo
