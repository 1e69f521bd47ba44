#pragma once

#include "app/commands/sweep/columns.hpp"

namespace myxo {

// The table that a sweep adds to. It only ever loses the rows of a run that was not finished.
class ResultsFile {
 public:
  // Goes on with what the file holds of this shard, and refuses a file that holds anything else.
  ResultsFile(Path path, const SweepColumns& columns, Shard shard, bool starts_afresh);

  // How many runs it held when it was opened.
  std::uint64_t runs_found() const { return runs_found_; }

  void add(std::string_view row);
  // Hands the system all that was added, so that it outlives this process.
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
