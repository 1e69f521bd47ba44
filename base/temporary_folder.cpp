#include "base/temporary_folder.hpp"

#include <cstdlib>

namespace myxo {

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "myxo-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error::system("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace myxo
