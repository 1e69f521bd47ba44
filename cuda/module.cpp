#include <vector>

#include "compute/argument.hpp"
#include "compute/code_cache.hpp"
#include "cuda/driver.hpp"
#include "cuda/nvrtc.hpp"

namespace myxo::cuda {
namespace {

// A CUDA event, which marks a moment in the stream.
class StreamEvent {
 public:
  explicit StreamEvent(std::shared_ptr<Context> context) : context_(std::move(context)) {
    check(context_->use().cuEventCreate(&event_, CU_EVENT_DEFAULT), "make an event");
  }
  StreamEvent(const StreamEvent&) = delete;
  StreamEvent& operator=(const StreamEvent&) = delete;
  ~StreamEvent() { context_->use().cuEventDestroy(event_); }

  void record() { check(context_->use().cuEventRecord(event_, nullptr), "record an event"); }
  void wait() { check(context_->use().cuEventSynchronize(event_), "wait for a kernel"); }

  double milliseconds_since(const StreamEvent& start) const {
    float elapsed = 0;
    check(context_->use().cuEventElapsedTime(&elapsed, start.event_, event_), "time a kernel");
    return elapsed;
  }

 private:
  std::shared_ptr<Context> context_;
  CUevent event_ = nullptr;
};

struct Timing final : backend::Timing {
  explicit Timing(const std::shared_ptr<Context>& context) : start(context), end(context) {}

  void wait() override { end.wait(); }
  double milliseconds() override { return end.milliseconds_since(start); }

  StreamEvent start;
  StreamEvent end;
};

class Function final : public backend::Function {
 public:
  Function(std::shared_ptr<Context> context, std::shared_ptr<CUmod_st> module, const std::string& name)
      : context_(std::move(context)), module_(std::move(module)), action_("launch " + name) {
    check(context_->use().cuModuleGetFunction(&function_, module_.get(), name.c_str()), "find " + name);
  }

  std::size_t largest_group() const override {
    int size = 0;
    check(context_->use().cuFuncGetAttribute(&size, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function_),
          action_);
    return size;
  }

  std::unique_ptr<backend::Timing> launch(const Range& range, std::span<const Argument> arguments,
                                          bool timed) override {
    std::vector<const void*> values;
    std::vector<unsigned> local_offsets(arguments.size());
    unsigned local_size = 0;
    for (const Argument& argument : arguments) {
      switch (argument.kind()) {
        case Argument::Kind::value:
          values.push_back(argument.bytes().data());
          break;
        case Argument::Kind::buffer:
          values.push_back(&address_of(argument.buffer().memory()));
          break;
        case Argument::Kind::image:
          values.push_back(&surface_of(argument.image().texture()));
          break;
        case Argument::Kind::local:
          local_offsets[values.size()] = local_size;
          values.push_back(&local_offsets[values.size()]);
          local_size += (argument.local().size_for(range) + 15) / 16 * 16;
          break;
      }
    }

    auto timing = timed ? std::make_unique<Timing>(context_) : nullptr;
    if (timed) timing->start.record();
    check(context_->use().cuLaunchKernel(function_, range.groups_x(), range.groups_y(), range.z,
                                         range.group_x, range.group_y, 1, local_size, nullptr,
                                         const_cast<void**>(values.data()), nullptr),
          action_);
    if (timed) timing->end.record();
    return timing;
  }

 private:
  std::shared_ptr<Context> context_;
  std::shared_ptr<CUmod_st> module_;
  std::string action_;
  CUfunction function_ = nullptr;
};

class Module final : public backend::Module {
 public:
  Module(const std::shared_ptr<Context>& context, const std::string& cubin) : context_(context) {
    CUmodule module = nullptr;
    check(context_->use().cuModuleLoadData(&module, cubin.data()), "load a program");
    module_.reset(module, [context](CUmodule loaded) {
      context->use().cuStreamSynchronize(nullptr);
      context->use().cuModuleUnload(loaded);
    });
  }

  std::unique_ptr<backend::Function> function(const std::string& name) override {
    return std::make_unique<Function>(context_, module_, name);
  }

 private:
  std::shared_ptr<Context> context_;
  std::shared_ptr<CUmod_st> module_;
};

}  // namespace

backend::Compiled compile(const std::shared_ptr<Context>& context, const std::string& source,
                          int architecture) {
  Cubin cubin = compile_cubin(source, architecture, CodeCache::usual_folder());
  if (cubin.code.empty()) return {nullptr, std::move(cubin.log)};
  return {std::make_unique<Module>(context, cubin.code), {}};
}

}  // namespace myxo::cuda
