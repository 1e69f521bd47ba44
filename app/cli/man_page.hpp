#pragma once

#include <CLI/CLI.hpp>

namespace myxo {

// packaging/myxo.1, with the commands and options of `program` filled in.
std::string man_page(const CLI::App& program);

}  // namespace myxo
