#include "sim/life/formats/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <functional>

#include "base/text.hpp"

namespace myxo::life {
namespace {

constexpr int gzip_window = MAX_WBITS + 16;  // Adding 16 is how zlib is asked for gzip's wrapper.
constexpr std::size_t piece_bytes = 1 << 18;

void feed(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

void make_room(z_stream& stream, std::string& piece) {
  stream.next_out = reinterpret_cast<Bytef*>(piece.data());
  stream.avail_out = static_cast<uInt>(piece.size());
}

// Gives `take` the expanded bytes piece by piece. Concatenated gzip files count as one file.
void expand(std::string_view bytes, const Place& place, bool checks_sum,
            const std::function<void(std::string_view)>& take) {
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  inflateValidate(&stream, checks_sum ? 1 : 0);
  feed(stream, bytes);
  std::string piece(piece_bytes, '\0');
  while (true) {
    make_room(stream, piece);
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw Error::input(place, "the gzip data is cut short");
    if (status != Z_OK && status != Z_STREAM_END)
      throw Error::input(place, fmt::format("the gzip data is damaged ({})",
                                            stream.msg != nullptr ? stream.msg : zError(status)));
    take({piece.data(), piece.size() - stream.avail_out});
    if (status != Z_STREAM_END) continue;
    // Like gzip itself, this lets a file be padded with zeros.
    if (bytes.find_first_not_of('\0', bytes.size() - stream.avail_in) == std::string_view::npos) return;
    inflateReset(&stream);
  }
}

// A gzip file ends with its expanded size, modulo 2^32.
std::uint32_t stated_size(std::string_view bytes) {
  std::uint32_t size = 0;
  for (std::size_t back = 1; back <= 4; ++back)
    size = size << 8 | static_cast<unsigned char>(bytes[bytes.size() - back]);
  return size;
}

}  // namespace

bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1F\x8B");
}

std::string gunzip(std::string_view bytes, const Place& place, std::uint64_t limit) {
  const std::string too_large =
      fmt::format("the gzip data expands past the limit of {}", format_bytes(limit));
  std::uint64_t size = 0;
  expand(bytes, place, false, [&](std::string_view piece) {
    size += piece.size();
    if (size > limit) throw Error::input(place, too_large);
    // The stated size of a truncated file is arbitrary, so it is trusted only once counting has become slow.
    if (size > limit / 10 && stated_size(bytes) > limit)
      throw Error::input(place, too_large + ", or is cut short");
  });
  std::string text;
  text.reserve(size);
  expand(bytes, place, true, [&](std::string_view piece) { text += piece; });
  return text;
}

GzipWriter::GzipWriter(OutputFile& file) : file_(file), stream_(std::make_unique<z_stream>()) {
  // Higher levels take several times as long over a soup, and save little.
  constexpr int level = 3;
  constexpr int memory_level = 8;
  if (deflateInit2(stream_.get(), level, Z_DEFLATED, gzip_window, memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
}

GzipWriter::~GzipWriter() {
  deflateEnd(stream_.get());
}

void GzipWriter::write(std::string_view bytes) {
  compress(bytes, Z_NO_FLUSH);
}

void GzipWriter::finish() {
  compress({}, Z_FINISH);
}

void GzipWriter::compress(std::string_view bytes, int flush) {
  feed(*stream_, bytes);
  std::string piece(piece_bytes, '\0');
  do {
    make_room(*stream_, piece);
    deflate(stream_.get(), flush);
    file_.write({piece.data(), piece.size() - stream_->avail_out});
  } while (stream_->avail_out == 0);
}

}  // namespace myxo::life
