#include "sim/membranes/formats/plingua/source_file.hpp"

#include <algorithm>

namespace myxo::membranes::plingua {

Place SourceFile::place(Offset offset) const {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return {file, 1 + static_cast<int>(std::ranges::count(before, '\n')),
          1 + static_cast<int>(std::ranges::count_if(line, starts_character))};
}

void SourceFile::fail(Offset offset, const std::string& cause, const std::string& advice) const {
  throw Error::input(place(offset), cause, advice);
}

}  // namespace myxo::membranes::plingua
