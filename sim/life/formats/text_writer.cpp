#include "sim/life/formats/text_writer.hpp"

#include "base/text.hpp"

namespace myxo::life {
namespace {

constexpr std::size_t flush_bytes = 1 << 16;

}  // namespace

void TextWriter::print(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= flush_bytes) flush();
}

void TextWriter::repeat(char letter, std::size_t count) {
  while (count > 0) {
    const std::size_t taken = std::min(count, flush_bytes);
    buffer_.append(taken, letter);
    count -= taken;
    if (buffer_.size() >= flush_bytes) flush();
  }
}

void TextWriter::print_comment(std::string_view mark, std::string_view text) {
  const std::size_t room = longest_line - mark.size();
  for (std::string_view rest : split(text, '\n')) {
    for (rest = trim(rest); !rest.empty();) {
      const std::size_t space = rest.size() > room ? rest.rfind(' ', room) : std::string_view::npos;
      const std::string_view piece = first_bytes(rest, std::min(space, room));
      print(std::string(mark).append(piece) + '\n');
      rest = trim(rest.substr(piece.size()));
    }
  }
}

void TextWriter::flush() {
  deliver_(buffer_);
  buffer_.clear();
}

}  // namespace myxo::life
