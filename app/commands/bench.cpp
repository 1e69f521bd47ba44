#include "app/bench/benchmark.hpp"
#include "app/commands/commands.hpp"

namespace myxo {

CommandAction declare_bench(Command& command) {
  const auto names = std::make_shared<std::vector<std::string>>();
  command.describe("bench", "Measure this device's speed");
  command.add_device();
  command.add_texts("names", *names, "TEXT",
                    "Which to run, or files to run to their halt; by default, all that suit the device");
  command.add_json();
  return [names](SharedOptions& shared) {
    shared.with_device([&](Device& device) { run_benchmarks(device, *names, shared.json); });
  };
}

}  // namespace myxo
