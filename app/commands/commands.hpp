#pragma once

#include <array>

#include "app/cli/command.hpp"

// Each command has a file in this folder, with its options, its flags and its work. Its `declare_` function
// declares the flags and returns the work. `--help` and the man page follow from that.
namespace myxo {

CommandAction declare_window(Command& command);
CommandAction declare_run(Command& command);
CommandAction declare_record(Command& command);
CommandAction declare_sweep(Command& command);
CommandAction declare_new(Command& command);
CommandAction declare_check(Command& command);
CommandAction declare_list(Command& command);
CommandAction declare_devices(Command& command);
CommandAction declare_bench(Command& command);
CommandAction declare_simulate(Command& command);
CommandAction declare_create_grid(Command& command);

// In the order of `--help`. The window has no name: it opens when no command is given.
inline constexpr std::array named_commands{
    declare_run,  declare_record,  declare_sweep, declare_new,      declare_check,
    declare_list, declare_devices, declare_bench, declare_simulate, declare_create_grid};

}  // namespace myxo
