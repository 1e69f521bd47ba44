#include "app/window/messages.hpp"

#include <exception>

namespace myxo {
namespace {

constexpr double seconds_for_news = 5;
constexpr std::size_t most_messages = 4;

}  // namespace

void Messages::tell(const std::string& news) {
  add({.text = news, .expires = now() + seconds_for_news});
}

void Messages::insist(const std::string& news) {
  add({.text = news, .expires = std::numeric_limits<double>::infinity()});
}

bool Messages::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    add({.text = error.what(), .is_error = true, .expires = std::numeric_limits<double>::infinity()});
    return false;
  }
}

void Messages::dismiss(const std::string& text) {
  std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
}

void Messages::expire(Alarm& alarm) {
  std::erase_if(messages_, [](const Message& message) { return message.expires <= now(); });
  for (const Message& message : messages_) alarm.set(message.expires);
}

void Messages::add(Message message) {
  dismiss(message.text);
  if (messages_.size() == most_messages) messages_.erase(messages_.begin());
  messages_.push_back(std::move(message));
}

}  // namespace myxo
