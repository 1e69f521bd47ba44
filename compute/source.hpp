#pragma once

#include <set>
#include <string>
#include <string_view>

namespace myxo {

// The text of one program, put together from pieces that keep their file names and line numbers.
// `#include "path"` brings in an embedded file, once, so that no compiler needs to look on the disk.
class Source {
 public:
  Source() = default;
  explicit Source(std::string_view embedded_path) { include(embedded_path); }

  Source& include(std::string_view embedded_path);
  Source& append(std::string_view file, std::string_view text);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::set<std::string, std::less<>> included_;
};

}  // namespace myxo
