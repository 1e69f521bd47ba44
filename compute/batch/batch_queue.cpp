#include "compute/batch/batch_queue.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>

#include "base/error.hpp"
#include "compute/batch/merged_source.hpp"
#include "compute/batch/transfer.h"

namespace myxo {
namespace {

constexpr std::size_t in_whole_quads(std::size_t words) {
  return (words + 3) / 4 * 4;
}

}  // namespace

// Worlds differ in their numbers of agents, so the groups are rounded up for more calls to have the same
// shape.
void CallList::begin(const Kernel& kernel, const Range& range) {
  words.resize(in_whole_quads(words.size()));
  const auto groups = static_cast<std::uint32_t>(range.groups_x());
  calls.push_back({&kernel,
                   {std::bit_ceil(groups), static_cast<std::uint32_t>(range.groups_y()),
                    static_cast<std::uint16_t>(range.group_x), static_cast<std::uint16_t>(range.group_y)},
                   static_cast<std::uint32_t>(words.size())});
  words.push_back(groups);
}

BatchQueue::BatchQueue(Device& device, std::size_t members, std::uint64_t bytes)
    : device_(device),
      memory_(device.unfilled_buffer(bytes)),
      transfer_(device.compile("compute/batch/transfer.cl").kernel("transfer")),
      lists_(members) {}

std::uint32_t BatchQueue::take_blocks(std::uint64_t count) {
  std::uint64_t first = blocks_taken_;
  do {
    if ((first + count) * block_bytes > memory_.size())
      throw Error::failure("the memory of a batch is used up");
  } while (!blocks_taken_.compare_exchange_weak(first, first + count));
  return static_cast<std::uint32_t>(first);
}

BatchProgram& BatchQueue::program_of(const std::string& source) {
  const auto find = [&] { return std::ranges::find(programs_, source, &BatchProgram::source); };
  if (const std::shared_lock lock(programs_in_use_); find() != programs_.end()) return *find();
  const std::scoped_lock lock(programs_in_use_);
  return find() != programs_.end() ? *find() : programs_.emplace_back(BatchProgram{source, {}});
}

const Kernel& BatchQueue::merged_kernel(BatchProgram& program, const std::string& name) {
  std::map<std::string, Kernel>& kernels = program.kernels;
  if (const std::shared_lock lock(programs_in_use_); kernels.contains(name)) return kernels.at(name);
  const std::scoped_lock lock(programs_in_use_);
  if (!kernels.contains(name))
    kernels.emplace(name, device_.compile(merged_source(program.source)).kernel(merged_name(name)));
  return kernels.at(name);
}

void BatchQueue::add_thread() {
  ++threads_;
  ++running_;
}

void BatchQueue::remove_thread() {
  --threads_;
  if (--running_ == 0) flush_and_wake();
}

void BatchQueue::wait() {
  const std::uint32_t before = flushes_;
  --running_ == 0 ? flush_and_wake() : flushes_.wait(before);
  if (failure_) std::rethrow_exception(failure_);
}

void BatchQueue::flush_and_wake() {
  try {
    if (!failure_) flush();
  } catch (...) {
    failure_ = std::current_exception();
  }
  for (CallList& list : lists_) {
    list.calls.clear();
    list.words.clear();
    list.result = {};
  }
  running_ = threads_.load();
  ++flushes_;
  flushes_.notify_all();
}

// The device gets the words of all the lists, and then for each merged launch the places of its calls among
// them.
void BatchQueue::flush() {
  struct Progress {
    const CallList::Call* next;
    const CallList::Call* end;
    std::uint32_t first_word;
  };
  std::vector<Progress> members;
  std::size_t result_words = 0;
  words_.clear();
  for (CallList& list : lists_) {
    if (list.calls.empty()) continue;
    if (!list.result.empty()) list.words[list.calls.back().first_word + transfer_target] = result_words;
    result_words += (list.result.size() + 3) / 4;
    members.push_back({list.calls.data(), list.calls.data() + list.calls.size(),
                       static_cast<std::uint32_t>(words_.size())});
    words_.insert(words_.end(), list.words.begin(), list.words.end());
    words_.resize(in_whole_quads(words_.size()));
  }
  // The member with the most calls left goes first, which lets it catch up with the others.
  std::vector<std::pair<CallList::Call, std::size_t>> launches;
  while (!members.empty()) {
    const CallList::Call call =
        *std::ranges::max_element(members, {}, [](const Progress& it) { return it.end - it.next; })->next;
    launches.emplace_back(call, words_.size());
    for (Progress& member : members) {
      if (member.next->kernel == call.kernel && member.next->shape == call.shape)
        words_.push_back(member.first_word + (member.next++)->first_word);
    }
    std::erase_if(members, [](const Progress& it) { return it.next == it.end; });
  }
  if (launches.empty()) return;

  device_.reserve(calls_, sizeof(std::uint32_t) * words_.size());
  device_.reserve(results_, sizeof(std::uint32_t) * result_words);
  calls_.write(words_);
  for (std::size_t i = 0; i < launches.size(); ++i) {
    const auto& [call, first] = launches[i];
    launch(call, first, (i + 1 < launches.size() ? launches[i + 1].second : words_.size()) - first);
  }
  const std::vector<std::uint32_t> results = results_.read<std::uint32_t>(result_words);
  for (const CallList& list : lists_) {
    if (!list.result.empty())
      std::memcpy(list.result.data(), &results[list.words[list.calls.back().first_word + transfer_target]],
                  list.result.size());
  }
}

// On a card, a launch is kept to a few times what it runs at once, for the sake of a display's watchdog.
void BatchQueue::launch(const CallList::Call& call, std::size_t first, std::size_t count) const {
  const auto& [groups_x, groups_y, group_x, group_y] = call.shape;
  Range range{std::size_t{groups_x} * group_x, std::size_t{groups_y} * group_y, group_x, group_y};
  const std::size_t most =
      info().is_cpu ? count : std::max<std::size_t>(16 * info().items_at_once() / (range.x * range.y), 1);
  for (std::size_t done = 0; done < count; done += most) {
    range.z = std::min(most, count - done);
    call.kernel->launch(range, memory_, calls_, static_cast<std::uint32_t>(first + done), results_);
  }
}

}  // namespace myxo
