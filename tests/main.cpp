#include <gmock/gmock.h>

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  const int status = RUN_ALL_TESTS();
  // CTest reports this status as a skip, so a suite of which nothing could run never passes.
  constexpr int all_skipped = 77;
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  return status == 0 && tests.skipped_test_count() > 0 && tests.successful_test_count() == 0 ? all_skipped
                                                                                             : status;
}
