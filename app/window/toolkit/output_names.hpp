#pragma once

#include "base/files.hpp"

namespace myxo {

// Returns a name such as "myxo-20250131-235959.png", with "-2" and so on added if that is taken. It is in the
// current folder or, if that cannot be written, the home folder.
Path unused_name(std::string_view extension);

// Returns "NAME in FOLDER".
std::string where_saved(const Path& file);

}  // namespace myxo
