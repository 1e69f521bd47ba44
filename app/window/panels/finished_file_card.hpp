#pragma once

#include "app/window/toolkit/messages.hpp"
#include "app/window/widgets/card_layout.hpp"
#include "base/files.hpp"
#include "base/process.hpp"

namespace myxo {

// Says that a clip or a render has been saved, with buttons that open it and its folder. It stays until it is
// closed, since the user may have walked away.
class FinishedFileCard {
 public:
  FinishedFileCard(Messages& messages, CardLayout& cards, WakeTimer& wake_timer)
      : messages_(messages), cards_(cards), wake_timer_(wake_timer) {}
  FinishedFileCard(const FinishedFileCard&) = delete;
  FinishedFileCard& operator=(const FinishedFileCard&) = delete;
  ~FinishedFileCard();

  void show(const Path& file) {
    file_ = std::filesystem::absolute(file);
    dismissals_ = messages_.dismissals();
  }
  void draw();

 private:
  void open(const Path& path);
  void check_opener();

  Messages& messages_;
  CardLayout& cards_;
  WakeTimer& wake_timer_;
  Path file_;
  int dismissals_ = 0;
  std::unique_ptr<Process> opener_;
  double opened_at_ = 0;
};

}  // namespace myxo
