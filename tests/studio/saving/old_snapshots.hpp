#pragma once

#include "tests/compatibility/released_files.hpp"

namespace myxo::test {

const std::string_view saved_agents = released_file("1.0.0/saved/agents_v1.myxo");
const std::string_view saved_life = released_file("1.0.0/saved/life_v1.myxo");
const std::string_view saved_membranes = released_file("1.0.0/saved/membranes_v1.myxo");

}  // namespace myxo::test
