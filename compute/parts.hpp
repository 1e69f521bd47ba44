#pragma once

#include "compute/device.hpp"

namespace myxo {

// One kernel, with whatever it needs besides a prelude that it shares with others.
struct ProgramPart {
  std::string kernel;
  std::string text;
};

// Returns the kernel of each part, and compiles only the parts that are new or have changed.
//
// Starting a compiler takes about as long as compiling a kernel, so the new parts go into one program
// together. A cache on disk remembers which program each part went into. The device's own cache then has that
// program ready, in any process.
std::vector<Kernel> compile_parts(Device& device, const Source& prelude, std::span<const ProgramPart> parts);

// The texts of the parts. A kernel that is listed twice is taken once.
std::string joined_parts(std::span<const ProgramPart> parts);

}  // namespace myxo
