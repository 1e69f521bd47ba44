#include "studio/sweep/results_file.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "base/text.hpp"

namespace myxo {
namespace {

// A run's rows wait in memory up to this size, so that an interruption seldom finds half of them written.
constexpr std::size_t most_pending_bytes = 1 << 22;

}  // namespace

ResultsFile::ResultsFile(Path path, const SweepColumns& columns, Shard shard, bool starts_afresh)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "abe"), std::fclose) {
  const std::string action = "cannot write " + path_.string();
  if (!file_) throw Error::system(action);
  // The stream is unbuffered, so that nothing is written after the file has been truncated on a failure.
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  is_on_disk_ = std::filesystem::is_regular_file(path_);
  if (is_on_disk_) {
    // Some clusters' file systems have no locks, which is no reason to stop.
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw Error::input({path_}, "another sweep is writing it", "Give each shard a file of its own.");
    if (!starts_afresh) read_finished_runs(columns, shard);
    if (ftruncate(fileno(file_.get()), static_cast<off_t>(finished_bytes_)) != 0) throw Error::system(action);
  }
  if (finished_bytes_ > 0) return;
  add(columns.header());
  finish_run();
}

void ResultsFile::refuse(int line, const std::string& cause) const {
  throw Error::input({path_, line}, cause, "Name another file, or add --force to replace it.");
}

void ResultsFile::read_finished_runs(const SweepColumns& columns, Shard shard) {
  std::ifstream stream(path_, std::ios::binary);
  if (!stream) throw Error::system("cannot read " + path_.string());
  std::uint64_t bytes = 0;
  int number = 0;
  for (std::string line; std::getline(stream, line);) {
    ++number;
    bytes += line.size() + 1;
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    const std::string_view row = trim(line);
    if (row.empty()) continue;
    // A last line without a newline was cut short, so only its beginning must match.
    const bool is_whole = !stream.eof();
    if (finished_bytes_ == 0) {
      if (!columns.header().starts_with(std::string(row) + (is_whole ? "\n" : "")))
        refuse(number, "the file exists, and its columns are not this sweep's");
      if (is_whole) finished_bytes_ = bytes;
      continue;
    }
    if (is_whole && !columns.is_of_sweep(row))
      refuse(number, "this row is of a sweep with other settings, another model or another version of Myxo");
    const std::uint64_t run = shard.first + (runs_found_ * shard.count);
    const std::string row_start = columns.row_start(run);
    if (!row.starts_with(row_start) && (is_whole || !row_start.starts_with(row)))
      refuse(number,
             fmt::format("run {} was expected here, so this is another shard's file, or edited", run));
    if (!is_whole || columns.is_running(row)) continue;
    ++runs_found_;
    finished_bytes_ = bytes;
  }
  if (stream.bad()) throw Error::system("cannot read " + path_.string());
}

void ResultsFile::add(std::string_view row) {
  pending_ += row;
  if (pending_.size() >= most_pending_bytes) write_pending();
}

void ResultsFile::finish_run() {
  write_pending();
  finished_bytes_ += std::exchange(unfinished_bytes_, 0);
}

void ResultsFile::write_pending() {
  if (std::fwrite(pending_.data(), 1, pending_.size(), file_.get()) != pending_.size()) {
    const Error failure = Error::system("cannot write " + path_.string());
    const bool is_whole =
        is_on_disk_ && ftruncate(fileno(file_.get()), static_cast<off_t>(finished_bytes_)) == 0;
    throw Error::failure(
        failure.what(),
        is_whole ? "The finished runs are kept, and the same command goes on from there." : "");
  }
  unfinished_bytes_ += pending_.size();
  pending_.clear();
}

}  // namespace myxo
