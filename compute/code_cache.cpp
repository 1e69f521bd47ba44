#include "compute/code_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace myxo {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_entry = 1 << 26;

// An entry is the whole key, then the code, then this checksum. So neither a collision of hashes nor a
// damaged file can give wrong code.
std::string checksum_of(std::string_view code) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(code));
}

}  // namespace

Path CodeCache::usual_folder() {
  const char* chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && Path(chosen).is_absolute()) return Path(chosen) / "myxo/kernels";
  const char* home = std::getenv("HOME");
  return home != nullptr ? Path(home) / ".cache/myxo/kernels" : Path();
}

Path CodeCache::file_for(const std::string& key) const {
  return folder_ / checksum_of(key);
}

std::optional<std::string> CodeCache::find(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  try {
    const std::string entry = read_bytes(file_for(key), largest_entry);
    const std::size_t around_code = key.size() + checksum_of({}).size();
    if (entry.size() <= around_code || !entry.starts_with(key)) return std::nullopt;
    std::string code = entry.substr(key.size(), entry.size() - around_code);
    if (!entry.ends_with(checksum_of(code))) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(file_for(key), fs::file_time_type::clock::now(), ignored);
    return code;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void CodeCache::keep(const std::string& key, const std::string& code) const {
  if (folder_.empty()) return;
  try {
    fs::create_directories(folder_);
    write_file(file_for(key), key + code + checksum_of(code));
    prune();
  } catch (const std::runtime_error&) {
    return;
  }
}

void CodeCache::prune() const {
  std::vector<std::pair<fs::file_time_type, Path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_))
    entries.emplace_back(entry.last_write_time(), entry.path());
  std::ranges::sort(entries, std::greater{});
  for (std::size_t i = capacity_; i < entries.size(); ++i) fs::remove(entries[i].second);
}

}  // namespace myxo
