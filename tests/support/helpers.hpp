#pragma once

#include <gmock/gmock.h>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {

// Why NVRTC cannot be used here, or nothing if it can. It needs the toolkit but no card.
std::string why_no_nvrtc();
// NVRTC's errors for `source`, or an empty string if it compiles.
std::string nvrtc_errors(const Source& source);

// Compiles a test's kernels. The CPU's run also puts them through NVRTC where it is installed, so that
// a machine without a card still finds code that only OpenCL accepts.
Program compile_text(Device& device, std::string_view text);

// The embedded files that have kernels. The launchers are left out, as they are compiled only as parts of a
// model's program.
std::vector<EmbeddedFile> kernel_files();

// Sets a variable of the environment for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const char* value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

// The message of the Error that `action` throws.
template <class Action>
std::string error_from(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// For a test that cares only about lines: "a.cl:3:7: " becomes "a.cl:3: ".
std::string without_columns(const std::string& messages);

// The standard fixes these numbers, unlike those of its distributions, so results may be pinned.
std::vector<std::uint32_t> random_words(std::size_t count, std::uint32_t seed);

inline constexpr Range one_item{.group_x = 1};

}  // namespace myxo::test
