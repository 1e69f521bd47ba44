#pragma once

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Values of parameters, by name, as `--set` takes them.
using Mutations = std::map<std::string, std::string>;

// Stands for all the colours of the view, whose hues turn together so that they still suit one another.
inline constexpr const char* all_colours = "view.colours";

// The names of what can vary: the scene's main parameters, the model's own, the rates of its fields,
// `all_colours` and the seed.
std::vector<std::string> mutable_names(const Parameters& parameters);

// Chooses new values, near the present ones, for some of the names that are not locked. At a `spread` of 1 a
// number may go anywhere in its range. The result is empty only if nothing can vary.
Mutations mutate(const Parameters& parameters, const std::set<std::string>& locked, double spread,
                 std::mt19937& random);

}  // namespace myxo
