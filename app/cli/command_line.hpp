#pragma once

#include <span>

#include "app/cli/command.hpp"

namespace myxo {

// Parses the program's arguments and runs the command that they name, or else `without_command`.
// Returns the exit status, or throws an Error.
int run_command_line(int count, char** arguments, std::span<const CommandDeclaration> commands,
                     CommandDeclaration without_command);

}  // namespace myxo
