#pragma once

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {

// A test that reads the manual, and is skipped where the sources are missing.
class ManualTest : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(docs())) GTEST_SKIP() << "The sources are not on this machine.";
  }

  static Path docs() { return Path(MYXO_SOURCE_DIR) / "docs"; }
  static std::string page(const char* name) { return read_text(docs() / name, 100'000); }

  static std::vector<std::string> blocks_in(std::string_view text, const std::string& language) {
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(fence); at != std::string_view::npos; at = text.find(fence, at)) {
      at += fence.size();
      blocks.emplace_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
  }
};

}  // namespace myxo::test
