#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/window/pacing.hpp"

namespace myxo {

struct Message {
  std::string text;
  bool is_error = false;
  double expires = 0;
};

// What the window has to tell the user. News goes away by itself, and an error stays until it is dismissed.
class Messages {
 public:
  void tell(const std::string& news);
  // For news that must not be missed, and stays as an error does.
  void insist(const std::string& news);
  // Runs `work`, and turns whatever it throws into a message. Returns whether it succeeded.
  bool attempt(const std::function<void()>& work);

  const std::vector<Message>& all() const { return messages_; }
  void dismiss(const std::string& text);
  void dismiss_all() { messages_.clear(); }
  void expire(Alarm& alarm);

 private:
  void add(Message message);

  std::vector<Message> messages_;
};

}  // namespace myxo
