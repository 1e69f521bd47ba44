#include "app/live/trial.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "studio/reopening.hpp"

namespace myxo {
namespace {

// The child enforces the real deadline. This limit catches a child that is itself stuck.
constexpr std::chrono::minutes longest_trial{5};

bool is_ready(const std::future<void>& work) {
  return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// The `count` words after the last `word` of a report, if they have all been printed.
std::vector<std::string> words_after(const std::string& report, std::string_view word, std::size_t count) {
  const std::vector<std::string_view> words = split(report, '\0');
  const auto first = std::ranges::find(words.rbegin(), words.rend(), word).base();
  if (first == words.begin() || std::cmp_less_equal(words.end() - first, count)) return {};
  return {first, first + static_cast<std::ptrdiff_t>(count)};
}

bool says(const std::string& report, std::string_view word) {
  return std::ranges::count(split(report, '\0'), word) > 0;
}

}  // namespace

Trial::Trial(Device& device, std::string program) : device_(device), program_(std::move(program)) {}

Trial::~Trial() {
  if (next_child_) next_child_->kill();
  cancel();
}

std::unique_ptr<Process> Trial::start_child() const {
  return std::make_unique<Process>(
      std::vector<std::string>{program_, trial_protocol::flag, device_.info().selector()},
      "New rules are tried in a second copy of Myxo.");
}

void Trial::prepare() {
  if (next_child_ || device_.info().is_cpu) return;
  try {
    next_child_ = start_child();
  } catch (const Error&) {
    // The trial itself will try again, and report it.
    return;
  }
}

std::string Trial::progress() const {
  const auto seconds =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began_).count();
  const char* stage = child_has_compiled_ ? "Trying it out" : "Compiling it";
  return child_ && seconds > 0 ? fmt::format("{}, {} s", stage, seconds) : stage;
}

void Trial::start(const Scene& scene, const std::string& rules_file, const Parameters& present) {
  cancel();
  std::vector<std::string> command{scene.name};
  for (const KeptValue& kept : values_to_keep(present))
    command.insert(command.end(), {trial_protocol::set, kept.name, kept.in_old_file, to_text(kept.value)});
  for (const Override& load : scene.loads)
    command.insert(command.end(), {trial_protocol::load, load.name, load.text});

  child_ = next_child_ && !next_child_->has_ended() ? std::move(next_child_) : start_child();
  next_child_.reset();
  // The child's input stays open, as its end tells the child that this process has gone.
  command.insert(command.begin(), std::to_string(command.size()));
  const std::string words = join(command, std::string_view("\0", 1)) + '\0';
  child_->write(std::as_bytes(std::span(words)));
  child_->flush();
  scene_ = scene;
  rules_file_ = rules_file;
  began_ = std::chrono::steady_clock::now();
  has_compiled();
}

void Trial::cancel() {
  if (child_) {
    child_->kill();
    killed_.push_back(std::move(child_));
  }
  std::erase_if(killed_, [](const std::unique_ptr<Process>& child) { return child->has_ended(); });
  compiling_is_current_ = child_has_compiled_ = false;
}

bool Trial::has_passed() {
  try {
    const bool survived = child_has_passed();
    if (!has_compiled() || !survived) return false;
  } catch (const std::exception&) {
    cancel();
    throw;
  }
  cancel();
  return true;
}

bool Trial::child_has_passed() {
  // This is asked first, so that the report of a child that has ended is read whole.
  const bool ended = child_->has_ended();
  const std::string report = child_->output();
  const std::vector<std::string> stage = words_after(report, trial_protocol::running, 1);
  child_has_compiled_ = !stage.empty();
  if (says(report, trial_protocol::passed)) return true;

  if (const auto refusal = words_after(report, trial_protocol::refused, 3); !refusal.empty())
    throw Error::input({refusal[0], parse_number<int>(refusal[1]).value_or(0)}, refusal[2]);
  const bool timed_out =
      says(report, trial_protocol::timed_out) || std::chrono::steady_clock::now() - began_ > longest_trial;
  if (!ended && !timed_out) return false;

  if (stage.empty()) {
    throw Error::input({rules_file_}, "the trial of these rules ended before they had compiled",
                       ended ? child_->failure() : "");
  }
  if (timed_out) {
    throw Error::input({rules_file_}, fmt::format("in a trial, {} did not finish", stage[0]),
                       "Look for a loop that never ends.");
  }
  throw Error::input({rules_file_}, fmt::format("in a trial, {} crashed", stage[0]), child_->failure());
}

bool Trial::has_compiled() {
  if (compiling_.valid()) {
    if (!is_ready(compiling_)) return false;
    std::future<void> done = std::move(compiling_);
    if (compiling_is_current_) done.get();
  }
  if (compiling_is_current_) return true;
  // On a CPU the thread would compete with the child for cores. By waiting, it finds the code in PoCL's disk
  // cache.
  if (device_.info().is_cpu && !child_has_compiled_) return false;
  compiling_ =
      std::async(std::launch::async, [&device = device_, scene = scene_] { compile_scene(device, scene); });
  compiling_is_current_ = true;
  return false;
}

}  // namespace myxo
