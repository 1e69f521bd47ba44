#include "app/live/trust.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "app/live/data_folder.hpp"
#include "base/embedded.hpp"

namespace myxo {
namespace {

// A record holds the path and the whole text, so its name only has to find it, and no hash can be forged.
class Record {
 public:
  explicit Record(const Path& rules) {
    std::error_code ignored;
    path_ = std::filesystem::weakly_canonical(std::filesystem::absolute(rules), ignored);
    file_ = data_folder("trusted") / fmt::format("{:016x}", std::hash<std::string>{}(path_));
  }

  std::string for_any_text() const { return fmt::format("any text in {}\n", path_); }
  std::string for_text(const std::string& text) const {
    return fmt::format("these {} bytes in {}\n{}", text.size(), path_, text);
  }

  std::string read() const {
    std::ifstream stream(file_, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
  }

  void write(const std::string& contents) const {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    std::ofstream(file_, std::ios::binary) << contents;
  }

 private:
  std::string path_;
  Path file_;
};

}  // namespace

bool is_trusted(const SceneText& rules) {
  const auto is_same = [&](const EmbeddedFile& file) {
    return file.path.starts_with("assets/") && file.contents == rules.text;
  };
  if (std::ranges::any_of(embedded_files(), is_same)) return true;
  const Record record(rules.file);
  const std::string contents = record.read();
  return contents == record.for_any_text() || contents == record.for_text(rules.text);
}

void trust(const SceneText& rules) {
  if (is_trusted(rules)) return;
  const Record record(rules.file);
  record.write(record.for_text(rules.text));
}

void trust_as_own(const Path& rules) {
  const Record record(rules);
  record.write(record.for_any_text());
}

}  // namespace myxo
