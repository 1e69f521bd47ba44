#include "sim/membranes/formats/formats.hpp"

#include "base/text.hpp"
#include "sim/membranes/formats/system_builder.hpp"

namespace myxo::membranes {

bool is_system_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".pli" || extension == ".bin" || extension == ".cnf";
}

Definition parse_system(std::string bytes, const Place& place, const Given& given) {
  if (!is_system_file(place.file)) {
    throw Error::input(place, "is not a P system", "Use a .pli, .bin or .cnf file.");
  }
  if (bytes.size() > largest_system_file) {
    throw Error::input(place, fmt::format("the file is {}, and the limit for its kind is {}",
                                          format_bytes(bytes.size()), format_bytes(largest_system_file)));
  }
  const std::string extension = extension_of(place.file);
  if (extension == ".pli") return parse_plingua(decode_text(std::move(bytes), place), place, given);
  if (!given.empty()) {
    throw Error::input(place, fmt::format("has no global variable '{}'", given.begin()->first),
                       "Only P-Lingua files have any.");
  }
  if (extension == ".bin") return parse_pcuda(bytes, place);
  return parse_dimacs(decode_text(std::move(bytes), place), place);
}

}  // namespace myxo::membranes
