#pragma once

#include "sim/agents/model/model.hpp"

// Kernel code that declares what a model's scene has, for the words of the language to use.
namespace myxo::agents {

// The counts of planes, breeds and globals, and a constant for each field and layer.
std::string declare_world(const Model& model);
// `Params`, a struct of the model's own parameters, and a constant for each of their choices.
std::string declare_params(const Model& model, const Parameters& parameters);
// What the words `global`, `measure` and `give` find by name.
std::string declare_variables(const Model& model);
// The struct of one agent, with functions to load and store it.
std::string declare_breed(const Breed& breed, std::size_t number);

}  // namespace myxo::agents
