#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace myxo {
namespace {

std::string with_advice(const std::string& cause, const std::string& advice) {
  return advice.empty() ? cause : fmt::format("{}. {}", cause, advice);
}

}  // namespace

Error Error::input(const Place& place, const std::string& cause, const std::string& advice) {
  std::string prefix = place.file;
  if (place.line > 0) prefix += fmt::format(":{}", place.line);
  if (!prefix.empty()) prefix += ": ";
  return {true, prefix + with_advice(cause, advice)};
}

Error Error::failure(const std::string& cause, const std::string& advice) {
  return {false, with_advice(cause, advice)};
}

Error Error::system(const std::string& action) {
  return failure(fmt::format("{}: {}", action, std::generic_category().message(errno)));
}

}  // namespace myxo
