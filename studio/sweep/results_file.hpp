#pragma once

#include "studio/sweep/columns.hpp"

namespace myxo {

// The CSV file that a sweep appends to. Only the rows of an unfinished run are ever removed from it.
class ResultsFile {
 public:
  // Keeps the finished runs of this shard that the file holds, and refuses a file that holds anything else.
  ResultsFile(Path path, const SweepColumns& columns, Shard shard, bool starts_afresh);

  // How many runs it held when it was opened.
  std::uint64_t runs_found() const { return runs_found_; }

  void add(std::string_view row);
  // Writes out the rows that were added, so that they survive if the process is killed.
  void finish_run();

 private:
  void read_finished_runs(const SweepColumns& columns, Shard shard);
  void write_pending();
  [[noreturn]] void refuse(int line, const std::string& cause) const;

  Path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  bool is_on_disk_ = false;  // It may be a pipe or a terminal instead.
  std::uint64_t runs_found_ = 0;
  std::uint64_t finished_bytes_ = 0;
  std::uint64_t unfinished_bytes_ = 0;
  std::string pending_;
};

}  // namespace myxo
