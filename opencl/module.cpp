#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "compute/argument.hpp"
#include "compute/source.hpp"
#include "opencl/driver.hpp"
#include "opencl/pocl_cache.hpp"

namespace myxo::opencl {
namespace {

using ProgramHandle = Handle<cl_program, &clReleaseProgram>;

class Timing final : public backend::Timing {
 public:
  Timing(std::shared_ptr<Context> context, cl_event event) : context_(std::move(context)), event_(event) {}

  void wait() override {
    cl_event event = event_.get();
    check(clWaitForEvents(1, &event), "wait for a kernel");
  }

  double milliseconds() override {
    return static_cast<double>(clock(CL_PROFILING_COMMAND_END) - clock(CL_PROFILING_COMMAND_START)) / 1e6;
  }

 private:
  cl_ulong clock(cl_profiling_info moment) const {
    cl_ulong nanoseconds = 0;
    check(clGetEventProfilingInfo(event_.get(), moment, sizeof nanoseconds, &nanoseconds, nullptr),
          "time a kernel");
    return nanoseconds;
  }

  std::shared_ptr<Context> context_;
  Handle<cl_event, &clReleaseEvent> event_;
};

class Function final : public backend::Function {
 public:
  Function(std::shared_ptr<Context> context, cl_program program, const std::string& name)
      : context_(std::move(context)), action_("launch " + name) {
    cl_int status = CL_SUCCESS;
    kernel_.reset(clCreateKernel(program, name.c_str(), &status));
    check(status, "find " + name);
  }

  std::size_t largest_group() const override {
    std::size_t size = 0;
    check(clGetKernelWorkGroupInfo(kernel_.get(), context_->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof size,
                                   &size, nullptr),
          action_);
    return size;
  }

  std::unique_ptr<backend::Timing> launch(const Range& range, std::span<const Argument> arguments,
                                          bool timed) override {
    for (cl_uint i = 0; i < arguments.size(); ++i) check(set_argument(i, arguments[i], range), action_);
    const std::array group{range.group_x, range.group_y, std::size_t{1}};
    const std::array items{range.groups_x() * range.group_x, range.groups_y() * range.group_y, range.z};
    cl_event event = nullptr;
    check(clEnqueueNDRangeKernel(context_->queue.get(), kernel_.get(), range.z > 1 ? 3 : 2, nullptr,
                                 items.data(), group.data(), 0, nullptr, timed ? &event : nullptr),
          action_);
    return timed ? std::make_unique<Timing>(context_, event) : nullptr;
  }

 private:
  cl_int set_argument(cl_uint index, const Argument& argument, const Range& range) {
    if (argument.kind() == Argument::Kind::value) {
      return clSetKernelArg(kernel_.get(), index, argument.bytes().size(), argument.bytes().data());
    }
    if (argument.kind() == Argument::Kind::local) {
      return clSetKernelArg(kernel_.get(), index, std::max<std::size_t>(argument.local().size_for(range), 1),
                            nullptr);
    }
    cl_mem memory = argument.kind() == Argument::Kind::buffer ? handle_of(argument.buffer().memory())
                                                              : handle_of(argument.image().texture());
    return clSetKernelArg(kernel_.get(), index, sizeof(cl_mem), static_cast<const void*>(&memory));
  }

  std::shared_ptr<Context> context_;
  std::string action_;
  Handle<cl_kernel, &clReleaseKernel> kernel_;
};

class Module final : public backend::Module {
 public:
  Module(std::shared_ptr<Context> context, ProgramHandle program)
      : context_(std::move(context)), program_(std::move(program)) {}

  std::unique_ptr<backend::Function> function(const std::string& name) override {
    return std::make_unique<Function>(context_, program_.get(), name);
  }

 private:
  std::shared_ptr<Context> context_;
  ProgramHandle program_;
};

std::string build_log(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size), "read a build log");
  std::string log(size, '\0');
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr),
        "read a build log");
  std::erase(log, '\0');
  return log;
}

// Returns "file:line" for line `number` of `text`, according to the #line directives that Source wrote.
std::string original_place(std::string_view text, std::size_t number) {
  constexpr std::string_view directive = "#line ";
  const std::vector<std::string_view> lines = split(text, '\n');
  for (std::size_t above = std::min(number, lines.size()); above-- > 0;) {
    if (!lines[above].starts_with(directive)) continue;
    const std::vector<std::string_view> parts = split(lines[above].substr(directive.size()), '"');
    const auto first = parse_number<std::size_t>(parts.front());
    if (first && parts.size() > 1) return fmt::format("{}:{}", parts[1], *first + number - above - 2);
  }
  return fmt::format("program:{}", number);
}

// Some compilers ignore #line, and count from the top of the whole text under a name of their own.
std::string with_original_places(std::string_view log, std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(log, '\n')) {
    const std::vector<std::string_view> parts = split(line, ':');
    const bool misplaced = parts.size() > 2 && (parts[0] == "<kernel>" || parts[0] == "input.cl");
    const auto number = misplaced ? parse_number<std::size_t>(parts[1]) : std::nullopt;
    lines.emplace_back(line);
    if (number) lines.back().replace(0, parts[0].size() + 1 + parts[1].size(), original_place(text, *number));
  }
  return join(lines, "\n");
}

}  // namespace

backend::Compiled compile(const std::shared_ptr<Context>& context, const std::string& source,
                          const DeviceInfo& info) {
  const std::string text = Source("opencl/prelude.cl").text() + source;
  const char* characters = text.c_str();
  cl_int status = CL_SUCCESS;
  ProgramHandle program(clCreateProgramWithSource(context->context.get(), 1, &characters, nullptr, &status));
  check(status, "take a program");

  const std::string options =
      fmt::format("-cl-std=CL1.2 -DON_CPU={:d} -DOWN_DIVISION={:d}{}", info.is_cpu, !info.divides_exactly,
                  info.divides_exactly ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  status = clBuildProgram(program.get(), 1, &context->device, options.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS && info.is_cpu) {
    // The disk may have filled since the program started.
    if (const auto problem = pocl_cache_problem())
      throw Error::failure(*problem, "Make room there, or set XDG_CACHE_HOME to another folder.");
  }
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    return {nullptr, with_original_places(build_log(program.get(), context->device), text)};
  }
  check(status, "build a program");
  return {std::make_unique<Module>(context, std::move(program)), {}};
}

}  // namespace myxo::opencl
