#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr std::size_t longest_output = 65'536;
constexpr std::size_t longest_error_text = 600;
constexpr off_t longest_line = 600;

std::string part_of(std::FILE* file, std::size_t bytes, off_t first = 0) {
  std::string text(bytes, '\0');
  text.resize(std::max<ssize_t>(0, pread(fileno(file), text.data(), text.size(), first)));
  return text;
}

}  // namespace

Process::Process(std::vector<std::string> command, const std::string& advice, Group group)
    : name_(command.front()) {
  // Writing to a program that has died must fail, instead of killing this one with SIGPIPE.
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (!output_ || !errors_ || pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw Error::system("cannot start " + name_);
  }
  input_.reset(fdopen(ends[1], "wb"));

  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors_.get()), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (group == Group::own) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, name_.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    throw Error::failure(fmt::format("cannot start {}: {}", name_, std::generic_category().message(error)),
                         advice);
  }
}

Process::~Process() {
  wait();
}

bool Process::write(std::span<const std::byte> bytes) {
  return input_ && std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size();
}

bool Process::has_ended() {
  collect(WNOHANG);
  return status_.has_value();
}

void Process::stop() {
  if (!has_ended()) ::kill(id_, SIGTERM);
}

void Process::kill() {
  if (!has_ended()) ::kill(id_, SIGKILL);
}

int Process::wait() {
  input_.reset();
  while (!status_) collect(0);
  return *status_;
}

void Process::collect(int options) {
  if (status_) return;
  int status = 0;
  const pid_t ended = waitpid(id_, &status, options);
  if (ended == 0 || (ended < 0 && errno == EINTR)) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string Process::output() const {
  return part_of(output_.get(), longest_output);
}

std::string Process::latest_line() const {
  const off_t end = lseek(fileno(output_.get()), 0, SEEK_CUR);
  const std::string text = part_of(output_.get(), longest_line, std::max<off_t>(0, end - longest_line));
  const auto lines = split(text, '\n');
  return lines.size() < 2 ? "" : std::string(lines[lines.size() - 2]);
}

std::string Process::errors() const {
  return std::string(trim(part_of(errors_.get(), longest_error_text)));
}

std::string Process::failure() const {
  const std::string said = errors();
  const char* const otherwise = status_ == -1 ? "it was killed" : "it gave no reason";
  return fmt::format("{} stopped: {}", name_, said.empty() ? otherwise : said);
}

}  // namespace myxo
