// What libFuzzer calls. scripts/fuzz chooses the target, and a folder for its seeds, through the environment.

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "tests/fuzz/target.hpp"

// NOLINTBEGIN(readability-identifier-naming)
namespace {

myxo::fuzz::Target& chosen_target() {
  // The target is never destroyed, since drivers unload in an unknown order at exit.
  static auto& target = *new myxo::fuzz::Target;
  return target;
}

}  // namespace

// Lists the targets if none is chosen.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* wanted = std::getenv("MYXO_FUZZ_TARGET");
  const char* folder = std::getenv("MYXO_FUZZ_SEEDS");
  for (const auto& [name, make] : myxo::fuzz::all_targets()) {
    if (wanted == nullptr || std::strcmp(wanted, name) != 0) continue;
    chosen_target() = make();
    // The OpenCL compiler installs its own handlers for these signals, and libFuzzer would then not keep the
    // input that raised one.
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL}) std::signal(signal, SIG_DFL);
    for (std::size_t i = 0; folder != nullptr && i < chosen_target().seeds.size(); ++i)
      myxo::write_file(fmt::format("{}/seed-{}", folder, i), chosen_target().seeds[i]);
    return 0;
  }
  for (const auto& [name, make] : myxo::fuzz::all_targets()) fmt::print("{}\n", name);
  std::exit(wanted == nullptr ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  chosen_target().read({bytes, size});
  return 0;
}

// libFuzzer's own mutations are guided by the comparisons that it sees, so they are used half of the time.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
  std::mt19937 random(seed);
  return myxo::fuzz::mutated({bytes, size}, chosen_target().seeds, random).copy(bytes, room);
}
// NOLINTEND(readability-identifier-naming)
