#include "compute/kernel.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {

static_assert(offsetof(glm::quat, x) == 0, "Kernels read a Quat as x, y, z, w.");

void Event::wait() const {
  if (timing_) timing_->wait();
}

double Event::milliseconds() const {
  wait();
  return timing_ ? timing_->milliseconds() : 0;
}

Kernel::Kernel(std::string name, Signature signature, std::unique_ptr<backend::Function> function,
               std::size_t local_memory, std::shared_ptr<Stopwatch> stopwatch)
    : name_(std::move(name)),
      signature_(std::move(signature)),
      function_(std::move(function)),
      largest_group_(function_->largest_group()),
      local_memory_(local_memory),
      stopwatch_(std::move(stopwatch)) {}

void Kernel::check_count(std::size_t count) const {
  if (count == signature_.size()) return;
  const std::string detail =
      count < signature_.size()
          ? fmt::format("argument {} ({}) is missing", count + 1, signature_[count].name)
          : fmt::format("argument {} is one too many", signature_.size() + 1);
  throw Error::failure(fmt::format("kernel {} takes {} arguments and was given {}: {}", name_,
                                   signature_.size(), count, detail));
}

void Kernel::check_argument(std::size_t index, const Argument& argument) const {
  const KernelParameter& wanted = signature_[index];
  const bool type_fits = argument.type().empty() || argument.type() == wanted.type;
  if (argument.kind() == wanted.kind && type_fits && argument.bytes().size() == wanted.size) return;

  const auto describe = [](Argument::Kind kind, std::string_view type, std::size_t size) {
    if (kind != Argument::Kind::value) return std::string(type);
    return fmt::format("{} ({} bytes)", type.empty() ? "raw data" : type, size);
  };
  throw Error::failure(fmt::format("kernel {}, argument {} ({}): expected {} and was given {}", name_,
                                   index + 1, wanted.name, describe(wanted.kind, wanted.type, wanted.size),
                                   describe(argument.kind(), argument.type(), argument.bytes().size())));
}

std::vector<std::size_t> Kernel::match(std::span<const NamedArgument> offered) const {
  std::vector<std::size_t> indices;
  for (const KernelParameter& parameter : signature_) {
    const auto found =
        std::ranges::find_if(offered, [&](const NamedArgument& it) { return it.is_for(parameter.name); });
    if (found == offered.end())
      throw Error::failure(fmt::format("kernel {} was given no argument named {}", name_, parameter.name));
    indices.push_back(found - offered.begin());
  }
  return indices;
}

Event Kernel::launch_with_list(const Range& range, std::span<const Argument> arguments, bool timed) const {
  check_count(arguments.size());
  if (range.group_size() == 0 || range.group_size() > largest_group_) {
    throw Error::failure(fmt::format("kernel {} runs in groups of 1 to {} items, not {}", name_,
                                     largest_group_, range.group_size()));
  }
  std::size_t local_size = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    check_argument(i, arguments[i]);
    if (arguments[i].kind() != Argument::Kind::local) continue;
    local_size += arguments[i].local().size_for(range);
    if (local_size > local_memory_) {
      throw Error::failure(
          fmt::format("kernel {}, argument {} ({}): {} of local memory, and the device has {}", name_, i + 1,
                      signature_[i].name, format_bytes(local_size), format_bytes(local_memory_)));
    }
  }
  if (range.x == 0 || range.y == 0) return Event(nullptr);
  const std::shared_ptr timing = function_->launch(range, arguments, timed || stopwatch_->is_running());
  if (stopwatch_->is_running()) stopwatch_->add(name_, timing);
  return Event(timing);
}

}  // namespace myxo
