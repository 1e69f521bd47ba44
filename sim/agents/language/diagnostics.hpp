#pragma once

#include <string_view>
#include <vector>
#include "base/error.hpp"

namespace myxo::agents {

// Where something is written in a model's files. Lines and columns count from 1, and columns count
// characters.
struct Location {
  int file = 0;  // An index into the files that Diagnostics was given.
  int line = 0;
  int column = 0;
  int length = 0;

  auto operator<=>(const Location&) const = default;
};

struct SourceFile {
  std::string name;
  std::string text;
};

// Thrown once a mistake has been recorded. The compiler catches it where it can go on, such as at the next
// statement.
struct Abandoned {};

// Collects the mistakes and the warnings about a model's files, so that several are reported at once.
class Diagnostics {
 public:
  static constexpr std::size_t most_mistakes = 20;

  explicit Diagnostics(std::vector<SourceFile> files = {}) : files_(std::move(files)) {}

  const std::vector<SourceFile>& files() const { return files_; }
  Place place_of(const Location& where) const;
  // What is written there.
  std::string text_at(const Location& where) const;

  // Records a mistake. After `most_mistakes`, it throws them all as an Error.
  void report(const Location& where, const std::string& cause, const std::string& advice = {});
  // Records a mistake, and throws Abandoned.
  [[noreturn]] void refuse(const Location& where, const std::string& cause, const std::string& advice = {});
  // Runs `work`, and returns false if it was abandoned.
  template <class Work>
  static bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (const Abandoned&) {
      return false;
    }
  }
  // Throws one Error for all the mistakes, in the order of their places, each with its line and a caret.
  void throw_if_any() const;

  // Adds the line and a caret to an error from elsewhere, such as a wrong setting, if it has a column in
  // these files.
  Error with_excerpt(const Error& error) const;

  void warn(const Location& where, const std::string& text);
  // Each begins with its place.
  std::vector<std::string> warnings() const;

 private:
  struct Message {
    Location where;
    std::string cause;
    std::string advice;
  };

  std::string excerpt(const Location& where) const;

  std::vector<SourceFile> files_;
  std::vector<Message> mistakes_;
  std::vector<Message> warnings_;
};

}  // namespace myxo::agents
