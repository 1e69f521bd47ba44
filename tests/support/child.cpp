#include "tests/support/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo::test {
namespace {

constexpr std::uint64_t longest_log = 1 << 24;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1, nullptr);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::string& display) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    if (!variable.starts_with("DISPLAY=") && !variable.starts_with("WAYLAND_DISPLAY=")) {
      variables.emplace_back(variable);
    }
  }
  if (!display.empty()) variables.push_back("DISPLAY=" + display);
  return variables;
}

}  // namespace

bool eventually(const std::function<bool()>& condition, double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
  return true;
}

Child::Child(std::vector<std::string> arguments, const std::string& display, const Path& folder) {
  std::vector<std::string> variables = environment_with(display);
  const std::vector<char*> argument_pointers = pointers_to(arguments);
  const std::vector<char*> variable_pointers = pointers_to(variables);
  const int output = open((logs_.path() / "output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  const int errors = open((logs_.path() / "errors").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // A test that crashes must not leave a display behind.
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) {
      execvpe(argument_pointers[0], argument_pointers.data(), variable_pointers.data());
    }
    _exit(127);
  }
  close(output);
  close(errors);
  if (id_ < 0) throw Error::system("start " + arguments[0]);
}

Child::~Child() {
  if (exit_status()) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Child::exit_status() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_;
}

std::optional<int> Child::finish() {
  eventually([&] { return exit_status().has_value(); }, 300);
  return status_;
}

std::string Child::output() const {
  return read_bytes(logs_.path() / "output", longest_log);
}

std::string Child::errors() const {
  return read_bytes(logs_.path() / "errors", longest_log);
}

bool Child::is_asleep() const {
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    const std::optional<pid_t> id = parse_number<pid_t>(process.path().filename().string());
    std::string line;
    if (!id || !std::getline(std::ifstream(process.path() / "stat"), line)) continue;
    // The state and the parent follow the name, which is in brackets.
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    fields >> state >> parent;
    if (parent == id_ || (id == id_ && state != 'S')) return false;
  }
  return true;
}

double Child::cpu_seconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw Error::failure("the program's processor time cannot be read");
  }
  return static_cast<double>(time.tv_sec) + (1e-9 * static_cast<double>(time.tv_nsec));
}

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path != nullptr ? path : "", ':'), [&](std::string_view folder) {
    return access((Path(folder) / program).c_str(), X_OK) == 0;
  });
}

}  // namespace myxo::test
