#pragma once

#include "base/files.hpp"

struct z_stream_s;

namespace myxo::life {

bool is_gzip(std::string_view bytes);
// Refuses data that expands to more than `limit` bytes, before allocating memory for it.
std::string gunzip(std::string_view bytes, const Place& place, std::uint64_t limit);

// Compresses into a file, which must outlive it.
class GzipWriter {
 public:
  explicit GzipWriter(OutputFile& file);
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter();

  void write(std::string_view bytes);
  void finish();

 private:
  void compress(std::string_view bytes, int flush);

  OutputFile& file_;
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace myxo::life
