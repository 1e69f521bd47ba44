#include "app/cli/error_report.hpp"

#include "base/text.hpp"

namespace myxo {

void ErrorReport::attempt(const std::function<std::string()>& work) {
  try {
    if (std::string sentence = work(); !sentence.empty()) sentences_.push_back(std::move(sentence));
  } catch (const Error& error) {
    add(error);
  } catch (const std::exception& error) {
    add(Error::failure(error.what()));
  }
}

void ErrorReport::throw_if_failed() const {
  if (first_error_)
    throw sentences_.empty() ? *first_error_ : first_error_->followed_by(join(sentences_, "\n"));
}

// An output that has failed may throw the same error again when it is closed. It is reported only once.
void ErrorReport::add(const Error& error) {
  if (!first_error_) {
    first_error_ = error;
  } else if (std::string_view(error.what()) != first_error_->what()) {
    sentences_.emplace_back(error.what());
  }
}

}  // namespace myxo
