#pragma once

#include <optional>

#include "base/files.hpp"

namespace myxo {

// A disk cache of compiled code, for a compiler that has none of its own. It lets the process that tries out
// edited rules skip every other kernel. A cache that cannot be read or written acts as an empty one.
class CodeCache {
 public:
  // An empty path turns the cache off.
  explicit CodeCache(Path folder, std::size_t capacity = most_entries)
      : folder_(std::move(folder)), capacity_(capacity) {}
  // $XDG_CACHE_HOME/myxo/kernels.
  static Path usual_folder();

  // `key` holds everything that determines the code: the compiler, its options and the source.
  std::optional<std::string> find(const std::string& key) const;
  // If the cache is full, the least recently used entries are removed.
  void keep(const std::string& key, const std::string& code) const;

  static constexpr std::size_t most_entries = 200;

 private:
  Path file_for(const std::string& key) const;
  void prune() const;

  Path folder_;
  std::size_t capacity_;
};

}  // namespace myxo
