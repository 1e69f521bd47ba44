#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace myxo {
namespace {

std::string with_advice(const std::string& cause, const std::string& advice) {
  return advice.empty() ? cause : fmt::format("{}. {}", cause, advice);
}

}  // namespace

std::string prefix_for(const Place& place) {
  std::string prefix = place.file;
  if (place.line > 0) prefix += fmt::format(":{}", place.line);
  if (place.line > 0 && place.column > 0) prefix += fmt::format(":{}", place.column);
  return prefix.empty() ? prefix : prefix + ": ";
}

Error::Error(bool bad_input, const Place& place, const std::string& message)
    : std::runtime_error(prefix_for(place) + message),
      bad_input_(bad_input),
      place_(std::make_shared<Place>(place)) {}

Error Error::several(std::vector<Error> mistakes) {
  Error all = mistakes.at(0);
  for (std::size_t i = 1; i < mistakes.size(); ++i) all = all.followed_by(mistakes[i].what());
  all.mistakes_ = std::make_shared<std::vector<Error>>(std::move(mistakes));
  return all;
}

const char* Error::without_place() const {
  return what() + prefix_for(*place_).size();
}

Error Error::followed_by(const std::string& line) const {
  return {bad_input_, *place_, fmt::format("{}\n{}", without_place(), line)};
}

Error Error::input(const Place& place, const std::string& cause, const std::string& advice) {
  return {true, place, with_advice(cause, advice)};
}

Error Error::failure(const std::string& cause, const std::string& advice) {
  return {false, {}, with_advice(cause, advice)};
}

Error Error::system(const std::string& action) {
  return failure(fmt::format("{}: {}", action, std::generic_category().message(errno)));
}

}  // namespace myxo
