#pragma once

#include <optional>

#include "base/files.hpp"

namespace myxo {

// Compiled code on disk, for a compiler that keeps none there. With it, the process that tries edited rules
// compiles only those. A cache that cannot be read or written is just empty.
class CodeCache {
 public:
  // An empty folder keeps nothing.
  explicit CodeCache(Path folder) : folder_(std::move(folder)) {}
  // $XDG_CACHE_HOME/myxo/kernels.
  static Path usual_folder();

  // `recipe` is all that decides the code: the compiler, its options and the source.
  std::optional<std::string> find(const std::string& recipe) const;
  // The entries that have gone unused for longest make way.
  void keep(const std::string& recipe, const std::string& code) const;

  static constexpr std::size_t most_entries = 200;

 private:
  Path file_for(const std::string& recipe) const;
  void prune() const;

  Path folder_;
};

}  // namespace myxo
