#pragma once

#include <string_view>

// The files are built in, so that the tests run wherever they are copied.
#define MYXO_FIXTURE(name)                                                                                   \
  asm(".pushsection .rodata\n" #name ": .incbin \"" MYXO_SOURCE_DIR "/tests/saving/" #name ".myxo\"\n" #name \
      "_end: .popsection");                                                                                  \
  extern "C" const char name[], name##_end[]
MYXO_FIXTURE(agents_v1);
MYXO_FIXTURE(life_v1);
MYXO_FIXTURE(membranes_v1);

namespace myxo::test {

const std::string_view saved_agents(&agents_v1[0], &agents_v1_end[0]);
const std::string_view saved_life(&life_v1[0], &life_v1_end[0]);
const std::string_view saved_membranes(&membranes_v1[0], &membranes_v1_end[0]);

}  // namespace myxo::test
