#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "app/window/toolkit/timing.hpp"

namespace myxo {

struct Message {
  enum class Kind : std::uint8_t { success, note, warning, error };

  std::string text;
  Kind kind = Kind::note;
  double expires = std::numeric_limits<double>::infinity();
};

// What the window has to tell the user. Successes and notes go away by themselves, and warnings and errors
// stay until they are dismissed.
class Messages {
 public:
  // Reports that a request has succeeded. Set `stays` if the user may have walked away.
  void confirm(const std::string& success, bool stays = false);
  void tell(const std::string& note);
  void warn(const std::string& warning);
  // Runs `work`, and turns whatever it throws into a message. Returns whether it succeeded.
  bool attempt(const std::function<void()>& work);

  const std::vector<Message>& all() const { return messages_; }
  void dismiss(const std::string& text);
  void dismiss_errors();
  void dismiss_all() {
    messages_.clear();
    ++dismissals_;
  }
  // Counts the calls of `dismiss_all`, for cards that are to go with the messages.
  int dismissals() const { return dismissals_; }
  void expire(WakeTimer& wake_timer);

 private:
  void add(Message message);

  std::vector<Message> messages_;
  int dismissals_ = 0;
};

}  // namespace myxo
