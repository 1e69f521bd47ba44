#pragma once

#include <map>
#include "sim/agents/language/syntax/syntax.hpp"
#include "sim/agents/language/tree/types.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo::agents {

// The declarations of a .model file and of all that it uses, as one list. What is used comes first. A later
// file's rule, function, constant or measure takes the place of an earlier one of its name.
class ModelFile {
 public:
  // Parses the files of `diagnostics`. The first is the model itself, and each comes before those that it
  // uses.
  ModelFile(Diagnostics& diagnostics, const Space& space);

  const Space& space() const { return space_; }
  const std::vector<Declaration>& all() const { return all_; }
  // The first declaration of a name that belongs to the whole model, or null. Measures and curves have
  // names of their own.
  const Declaration* find(const std::string& name) const;
  const std::vector<std::string>& breeds() const { return breeds_; }
  std::optional<int> find_breed(std::string_view name) const;

  // Works out numbers, true, false, and arithmetic on them and on constants. Returns nothing for any other
  // expression.
  std::optional<Value> constant(const Node& node) const;
  int length(const Node& node) const;
  // The value of a number's token: a whole number if it has no point and no exponent.
  Value number(const Token& token) const;
  Colour colour(const Token& token) const;

  // The type that a word names. An agent is given as its id.
  const Type* type_named(const Token& name, TypeTable& table) const;
  const Type* choice_type(const Declaration& declaration, TypeTable& table) const;
  // The type of a variable of a breed, of a global or of a layer's cells.
  const Type* stored_type(const Declaration& declaration, TypeTable& table) const;
  const Type* with_lengths(const Type* element, std::span<const Node> lengths, TypeTable& table) const;
  // One for each number in the variable. Returns nothing if its first value must be worked out by a rule.
  std::optional<std::vector<Value>> initial_values(const Type* type, const Node& value) const;

  // The fields or layers that one declaration makes: NAME, or else NAME_0, NAME_1 and so on.
  std::vector<std::string> plane_names(const Declaration& declaration) const;
  // The steps and `diffuse`, as a scene's `phases` lists them.
  std::vector<std::string> phases() const;

 private:
  void add(Declaration declaration);
  std::optional<Value> constant(const Node& node, int& budget) const;

  Diagnostics& diagnostics_;
  const Space& space_;
  std::vector<Declaration> all_;
  std::map<std::string, std::size_t> by_key_;
  std::map<std::string, std::size_t>
      with_choices_;  // A variable that has choices lends its name to their type.
  std::vector<std::string> breeds_;
};

// The name that the engine knows a rule by, such as "ant_step", "patch_smooth" or "button_wipe".
std::string entry_name(const Declaration& rule);
// A name for each number in a variable, such as speed_x and speed_y, or seen_0 to seen_3.
std::vector<std::string> leaf_names(const std::string& name, const Type* type);
std::vector<const Type*> leaf_types(const Type* type);

}  // namespace myxo::agents
