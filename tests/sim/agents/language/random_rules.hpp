#pragma once

#include <random>
#include <string>
#include <vector>

namespace myxo::test {

// A random breed with a well-typed step, and an interpreter for it that shares no code with the compiler.
struct RandomBreed {
  std::string text;
  // Gives the variables that the agent with this id has after one step, in the order of their declaration.
  std::function<std::vector<double>(int id)> interpret;
};

RandomBreed random_breed(const std::string& name, int agents, std::uint32_t seed);

}  // namespace myxo::test
