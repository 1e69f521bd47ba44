#pragma once

#include <cstdint>
#include <istream>
#include <optional>

namespace myxo {

// How many more bytes Linux can give programs before it must end one, from the text of /proc/meminfo.
// That includes the free swap.
std::optional<std::uint64_t> available_host_memory(std::istream& meminfo);

std::uint64_t physical_memory();

}  // namespace myxo
