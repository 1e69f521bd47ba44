#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/error.hpp"

namespace myxo {

// Lets a command finish its outputs after a failure, so that one failure loses nothing else. The first error
// is thrown at the end, followed by what became of each output.
class ErrorReport {
 public:
  // Runs `work` and keeps any error that it throws. `work` returns a sentence for the report, or "".
  void attempt(const std::function<std::string()>& work);

  bool has_failed() const { return first_error_.has_value(); }
  void throw_if_failed() const;

 private:
  void add(const Error& error);

  std::optional<Error> first_error_;
  std::vector<std::string> sentences_;
};

}  // namespace myxo
