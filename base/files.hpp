#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace myxo {

using Path = std::filesystem::path;

// Refuses a file of more than `limit` bytes.
std::string read_bytes(const Path& path, std::uint64_t limit);
// UTF-8, without a byte-order mark and with every line ending in LF.
std::string decode_text(std::string bytes, const Place& place);
std::string read_text(const Path& path, std::uint64_t limit);

// ".png" for "Maze.PNG".
std::string extension_of(const Path& path);

// A link that leads nowhere takes its name too.
bool is_free(const Path& name);
// The first that will do of START + END, START + "-2" + END, and so on.
Path first_name(const Path& start, std::string_view end,
                const std::function<bool(const Path&)>& will_do = is_free);

// The file that a link leads to, so that it is replaced and the link stays.
Path behind_links(const Path& file);

// Refuses, before any work is done, an output that has no folder or would replace something unasked.
void check_output(const Path& path, bool overwrite);

// Writes beside the file and renames on `finish`, so that a failure, even of the power, leaves an earlier
// file whole.
class OutputFile {
 public:
  explicit OutputFile(const Path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void finish();

 private:
  Path path_;
  Path draft_;  // Empty for a pipe or a terminal, which is written in place.
  std::FILE* file_ = nullptr;
};

void write_file(const Path& path, std::string_view bytes);

}  // namespace myxo
