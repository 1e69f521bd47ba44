#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class BaseFiles : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }
  void TearDown() override { fs::remove_all(folder); }

  Path folder = fs::temp_directory_path() / fmt::format("myxo-files-{}", getpid());
  Path file = folder / "notes.txt";
};

TEST_F(BaseFiles, TextLosesItsByteOrderMarkAndCarriageReturns) {
  write_file(file, "\xEF\xBB\xBFone\r\ntwo\rthree\n");
  EXPECT_EQ(read_text(file, 100), "one\ntwo\nthree\n");
}

TEST_F(BaseFiles, MissingOversizedAndBinaryInputsAreRefusedByName) {
  const auto refusal = [&](std::uint64_t limit) { return error_from([&] { read_text(file, limit); }); };
  EXPECT_THAT(refusal(100), HasSubstr("notes.txt: cannot be read"));
  write_file(file, std::string(2000, '\0'));
  EXPECT_THAT(refusal(1000), HasSubstr("notes.txt: the file is 2.0 kB"));
  EXPECT_THAT(refusal(2000), HasSubstr("notes.txt: is not UTF-8 text"));
}

TEST_F(BaseFiles, AnUnfinishedOutputLeavesTheEarlierFileWholeAndNoDraft) {
  write_file(file, "earlier");
  OutputFile(file).write("later");
  EXPECT_EQ(read_bytes(file, 100), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(BaseFiles, AnOutputThroughALinkIsAsSafeAndKeepsTheLinkAndThePermissions) {
  write_file(file, "earlier");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file.filename(), folder / "link");
  OutputFile(folder / "link").write("unfinished");
  EXPECT_EQ(read_bytes(file, 100), "earlier");
  write_file(folder / "link", "later");
  EXPECT_EQ(read_bytes(file, 100), "later");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(BaseFiles, ANameIsTakenByAFileOrByALinkToNothing) {
  EXPECT_EQ(first_name(folder / "notes", ".txt"), file);
  write_file(file, "");
  fs::create_symlink("nothing", folder / "notes-2.txt");
  EXPECT_EQ(first_name(folder / "notes", ".txt"), folder / "notes-3.txt");
}

TEST_F(BaseFiles, AnOutputNeedsAFolderAndPermissionToReplaceAFile) {
  EXPECT_NO_THROW(check_output(file, false));
  write_file(file, "earlier");
  EXPECT_NO_THROW(check_output(file, true));
  EXPECT_THAT(error_from([&] { check_output(file, false); }), HasSubstr("already exists"));
  EXPECT_THAT(error_from([&] { check_output(folder, true); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_from([&] { check_output(folder / "a/b", true); }), HasSubstr("folder does not exist"));
}

}  // namespace
}  // namespace myxo::test
