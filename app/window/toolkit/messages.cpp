#include "app/window/toolkit/messages.hpp"

#include <exception>

namespace myxo {
namespace {

constexpr double seconds_shown = 5;
constexpr std::size_t most_messages = 4;

}  // namespace

void Messages::confirm(const std::string& success, bool stays) {
  Message message{success, Message::Kind::success};
  if (!stays) message.expires = now() + seconds_shown;
  add(std::move(message));
}

void Messages::tell(const std::string& note) {
  add({note, Message::Kind::note, now() + seconds_shown});
}

void Messages::warn(const std::string& warning) {
  add({warning, Message::Kind::warning});
}

bool Messages::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    add({error.what(), Message::Kind::error});
    return false;
  }
}

void Messages::dismiss(const std::string& text) {
  std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
}

void Messages::dismiss_errors() {
  std::erase_if(messages_, [](const Message& message) { return message.kind == Message::Kind::error; });
}

void Messages::expire(WakeTimer& wake_timer) {
  std::erase_if(messages_, [](const Message& message) { return message.expires <= now(); });
  for (const Message& message : messages_) wake_timer.wake_at(message.expires);
}

void Messages::add(Message message) {
  dismiss(message.text);
  if (messages_.size() == most_messages) messages_.erase(messages_.begin());
  messages_.push_back(std::move(message));
}

}  // namespace myxo
