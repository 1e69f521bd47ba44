#include "tests/soak/resource_log.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/files.hpp"

namespace myxo::test::soak {
namespace {

struct Column {
  const char* name;
  double allowed;
};

constexpr double megabyte = 1e6;
constexpr std::array columns{
    Column{"device's buffers, MB", 0.5}, Column{"Myxo's own heap, MB", 2}, Column{"whole heap, MB", 50},
    Column{"resident, MB", 100},         Column{"open files", 4},          Column{"threads", 2}};

double entries_in(const Path& folder) {
  return static_cast<double>(std::distance(std::filesystem::directory_iterator(folder), {}));
}

}  // namespace

void ResourceLog::add(const Diagnostics& state, pid_t process) {
  // Without the sanitiser there is no figure for Myxo's own heap.
  std::vector<double> bytes = state.numbers("Memory");
  bytes.resize(3);
  const Path folder = fmt::format("/proc/{}", process);
  double pages = 0;
  double resident = 0;
  std::ifstream(folder / "statm") >> pages >> resident;
  rows_.push_back({bytes[0] / megabyte, bytes[2] / megabyte, bytes[1] / megabyte,
                   resident * getpagesize() / megabyte, entries_in(folder / "fd"),
                   entries_in(folder / "task")});
}

std::string ResourceLog::latest() const {
  std::string text;
  for (const double value : rows_.back()) text += fmt::format("{:10.6g}", value);
  return text;
}

// The first third of the samples is ignored while caches fill. An autosave or a render may be under way at
// any sample, so each of the other thirds is represented by its minimum.
std::pair<double, double> ResourceLog::early_and_late(std::size_t column) const {
  const auto least_in = [&](std::size_t third) {
    const auto part =
        std::span(rows_).first(rows_.size() * (third + 1) / 3).subspan(rows_.size() * third / 3);
    return std::ranges::min(part, {}, [&](const std::vector<double>& row) { return row[column]; })[column];
  };
  return {least_in(1), least_in(2)};
}

std::string ResourceLog::table() const {
  std::string text =
      fmt::format("{:24}{:>10}{:>10}{:>10}{:>10}\n", "", "first", "middle", "late", "may grow");
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto [early, late] = early_and_late(i);
    text += fmt::format("{:24}{:10.5g}{:10.5g}{:10.5g}{:10}\n", columns[i].name, rows_.front()[i], early,
                        late, columns[i].allowed);
  }
  return text;
}

std::vector<std::string> ResourceLog::grown_resources() const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto [early, late] = early_and_late(i);
    if (late - early > columns[i].allowed) names.emplace_back(columns[i].name);
  }
  return names;
}

}  // namespace myxo::test::soak
