#include "sim/membranes/formats/formats.hpp"

namespace myxo::membranes {

bool is_system_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".pli" || extension == ".bin" || extension == ".cnf";
}

}  // namespace myxo::membranes
