#pragma once

#include <set>
#include <string>
#include <vector>

#include "app/window/toolkit/messages.hpp"

namespace myxo {

// Shows each of a scene's warnings once, and takes them away when the scene is replaced.
class SceneWarnings {
 public:
  explicit SceneWarnings(Messages& messages) : messages_(messages) {}

  void show(const std::string& warning);
  // Shows those that have not been shown yet. They share a message, so that they do not push one another out
  // of sight.
  void show_new(std::vector<std::string> warnings);
  // Keeps the last few lines in one message, and writes them all to stderr.
  void show_printed(const std::vector<std::string>& lines);
  void clear();

 private:
  Messages& messages_;
  std::set<std::string> seen_;
  std::vector<std::string> printed_;
  std::vector<std::string> message_texts_;
};

}  // namespace myxo
