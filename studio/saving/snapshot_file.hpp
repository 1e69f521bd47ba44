#pragma once

#include <fstream>

#include "base/files.hpp"
#include "sim/state.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

// A .myxo file: a signature with the format's version, and then parts. Each is a series of sections in a
// zstd frame of its own, so that it can be checked before the next is read.
namespace myxo {

// Whether the file begins as a snapshot does, whatever it is called.
bool has_snapshot_signature(const Path& file);

// An earlier file of the same name stays intact until `finish`.
class SnapshotWriter final : public StateWriter {
 public:
  explicit SnapshotWriter(const Path& file);

  void write(std::span<const std::byte> bytes) override { compress(bytes, false); }
  void end_part() { compress({}, true); }
  void finish() { file_.finish(); }

 private:
  void compress(std::span<const std::byte> bytes, bool ends_part);

  OutputFile file_;
  std::shared_ptr<ZSTD_CCtx_s> zstd_;
  std::string packed_;
};

class SnapshotReader final : public StateReader {
 public:
  explicit SnapshotReader(const Path& file);

  void read(std::span<std::byte> bytes) override;
  // Both verify the part's checksum. `end_part` also refuses a part that has unread bytes.
  void end_part();
  void skip_part();
  void finish();

 private:
  // Returns fewer bytes than asked for only at the end of a part.
  std::size_t expand(std::span<std::byte> bytes);

  std::ifstream file_;
  std::shared_ptr<ZSTD_DCtx_s> zstd_;
  std::string packed_;
  std::size_t used_ = 0;
  bool part_has_ended_ = false;
};

}  // namespace myxo
