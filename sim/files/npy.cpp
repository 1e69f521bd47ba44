#include "sim/files/npy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <map>

#include "base/text.hpp"

namespace myxo {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
// NumPy has the same limit.
constexpr std::size_t longest_header = 10'000;

template <class Element>
double decode(const char* bytes) {
  Element element{};
  std::memcpy(&element, bytes, sizeof element);
  return static_cast<double>(element);
}

// The header is a Python dictionary. This finds what stands between `open` and `close` after a key.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  if (start == std::string_view::npos) return {};
  return trim(header.substr(start + 1, header.find(close, start + 1) - start - 1));
}

// The header is read before the data, so that a huge array of the wrong shape is refused at once.
std::string read_header(std::ifstream& stream, const Path& file) {
  std::string start(magic.size() + 2, '\0');
  if (!stream.read(start.data(), std::ssize(start)) || !start.starts_with(magic))
    throw Error::input({file}, "is not a NumPy .npy file");
  std::uint32_t size = 0;
  stream.read(reinterpret_cast<char*>(&size), start[magic.size()] == 1 ? 2 : 4);
  if (size > longest_header) throw Error::input({file}, "its header is too long for an array of numbers");
  std::string header(size, '\0');
  if (!stream.read(header.data(), size)) throw Error::input({file}, "the file is cut short");
  return header;
}

template <class Element>
void write_values(OutputFile& output, const std::vector<double>& values) {
  const std::vector<Element> elements(values.begin(), values.end());
  output.write({reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)});
}

}  // namespace

Raster read_npy(const Path& file, Size size) {
  const auto refuse = [&](const std::string& cause) { return Error::input({file}, cause); };
  std::error_code problem;
  const std::uint64_t length = std::filesystem::file_size(file, problem);
  if (problem) throw refuse("cannot be read: " + problem.message());
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw refuse("cannot be read: " + std::generic_category().message(errno));
  const std::string header = read_header(stream, file);

  const std::string_view shape = entry(header, "'shape'", '(', ')');
  if (replace_all(std::string(shape), " ", "") != fmt::format("{},{}", size.height, size.width)) {
    throw refuse(fmt::format("the array's shape is ({}), and a world of {} needs ({}, {})",
                             first_bytes(shape, 60), size.text(), size.height, size.width));
  }
  const std::map<std::string_view, double (*)(const char*)> decoders{
      {"f4", decode<float>},         {"f8", decode<double>},       {"b1", decode<std::uint8_t>},
      {"i1", decode<std::int8_t>},   {"i2", decode<std::int16_t>}, {"i4", decode<std::int32_t>},
      {"i8", decode<std::int64_t>},  {"u1", decode<std::uint8_t>}, {"u2", decode<std::uint16_t>},
      {"u4", decode<std::uint32_t>}, {"u8", decode<std::uint64_t>}};
  const std::string_view type = entry(header, "'descr'", '\'', '\'');
  const auto decoder = type.empty() ? decoders.end() : decoders.find(type.substr(1));
  if (decoder == decoders.end()) {
    throw refuse(fmt::format("its elements are '{}', and not float32, float64, integers or booleans",
                             first_bytes(type, 60)));
  }
  const std::size_t width = type.back() - '0';
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  if (length - stream.tellg() < count * width) throw refuse("the file is cut short");

  const bool by_columns = entry(header, "'fortran_order'", ':', ',').starts_with("True");
  const std::size_t in_a_line = by_columns ? size.height : size.width;
  Raster raster{size, std::vector<double>(count)};
  std::string bytes(in_a_line * width, '\0');
  for (std::size_t line = 0; line < count / in_a_line; ++line) {
    if (!stream.read(bytes.data(), std::ssize(bytes))) throw refuse("the file is cut short");
    for (std::size_t i = 0; i < in_a_line; ++i) {
      char* element = &bytes[i * width];
      if (type.front() == '>') std::reverse(element, element + width);
      raster.values[by_columns ? (i * size.width) + line : (line * size.width) + i] =
          decoder->second(element);
    }
  }
  return raster;
}

void write_npy(const Path& file, const Raster& raster, ElementType type) {
  const std::array codes{"<f4", "<i4", "|u1"};
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                  codes.at(static_cast<int>(type)), raster.size.height, raster.size.width);
  OutputFile output(file);
  // Version 1.0, and a header of 118 bytes, so that the data start at 128.
  output.write(fmt::format("{}\x01{:c}{:c}{:c}{:117}\n", magic, 0, 118, 0, header));
  if (type == ElementType::float32) write_values<float>(output, raster.values);
  if (type == ElementType::int32) write_values<std::int32_t>(output, raster.values);
  if (type == ElementType::uint8) write_values<std::uint8_t>(output, raster.values);
  output.finish();
}

}  // namespace myxo
