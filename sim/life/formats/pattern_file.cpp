#include "sim/life/formats/pattern_file.hpp"

#include <algorithm>
#include <array>

#include "sim/life/formats/formats.hpp"
#include "sim/life/formats/gzip.hpp"

namespace myxo::life {
namespace {

// The limit applies both before and after gunzip.
constexpr std::uint64_t largest_file = 1'000'000'000;

struct ForeignFile {
  std::string_view start;
  const char* kind;
  const char* advice;
};

constexpr auto foreign_files = std::to_array<ForeignFile>({
    {"PK\x03\x04", "a zip archive", "Unpack it, and open a pattern from inside."},
    {"\xFF\xFE", "UTF-16 text", "Save it as UTF-8."},
    {"\xFE\xFF", "UTF-16 text", "Save it as UTF-8."},
    {"\x1F\x8B", "gzipped twice", "Unpack it once."},
    {"\xFD\x37zXZ", "compressed with xz", "Unpack it, or use gzip."},
    {"BZh", "compressed with bzip2", "Unpack it, or use gzip."},
    {"\x89PNG", "a PNG picture", "Open a pattern file, such as an .rle."},
    {"\xFF\xD8\xFF", "a JPEG picture", "Open a pattern file, such as an .rle."},
    {"GIF8", "a GIF picture", "Open a pattern file, such as an .rle."},
});

bool is_gzip_name(const Path& file) {
  return extension_of(file) == ".gz";
}

const FileFormat& output_format(const Path& file, bool has_many_states) {
  const std::string extension = extension_of(is_gzip_name(file) ? file.stem() : file);
  std::vector<std::string> usual_extensions;
  for (const FileFormat* format : pattern_formats) {
    if (format->write == nullptr) continue;
    usual_extensions.emplace_back(format->extensions.front());
    if (extension.empty() || std::ranges::count(format->extensions, extension) == 0) continue;
    if (has_many_states && !format->writes_many_states)
      throw Error::input({file}, "this format holds only two states, and the rule has more",
                         "Write an .rle file.");
    return *format;
  }
  throw Error::input(
      {file}, "cells cannot be written in this format",
      fmt::format("End the name with {}, and add .gz to compress it.", join_as_list(usual_extensions, "or")));
}

}  // namespace

Pattern read_pattern(const Path& file, std::uint64_t most_bytes) {
  return parse_pattern(read_bytes(file, largest_file), {file}, most_bytes);
}

Pattern parse_pattern(std::string bytes, const Place& place, std::uint64_t most_bytes) {
  if (bytes.size() > largest_file)
    throw Error::input(place, fmt::format("is longer than the limit of {}", format_bytes(largest_file)));
  if (is_gzip(bytes)) bytes = gunzip(bytes, place, largest_file);
  for (const ForeignFile& other : foreign_files) {
    if (bytes.starts_with(other.start))
      throw Error::input(place, fmt::format("is {}, which Myxo cannot read as a pattern", other.kind),
                         other.advice);
  }
  // Text copied from a web page has no-break spaces.
  const std::string text = replace_all(decode_text(std::move(bytes), place), "\xC2\xA0", " ");
  PatternBuilder builder(text, place, most_bytes);
  read_any_format(builder);
  return builder.finish();
}

void check_pattern_output(const Path& file, const Rule& rule) {
  output_format(file, rule.states > 2);
}

void write_pattern(const Pattern& pattern, const Path& file) {
  const FileFormat& format =
      output_format(file, pattern.rule ? pattern.rule->states > 2 : pattern.highest_state > 1);
  OutputFile output(file);
  std::optional<GzipWriter> gzip;
  if (is_gzip_name(file)) gzip.emplace(output);
  TextWriter writer([&](std::string_view text) { gzip ? gzip->write(text) : output.write(text); });
  format.write(pattern, writer);
  writer.flush();
  if (gzip) gzip->finish();
  output.finish();
}

std::string to_rle(const Pattern& pattern) {
  std::string whole;
  TextWriter writer([&](std::string_view text) { whole += text; });
  rle_format.write(pattern, writer);
  writer.flush();
  return whole;
}

}  // namespace myxo::life
