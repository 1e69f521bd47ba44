#include "tests/support/helpers.hpp"

#include <random>
#include <regex>

#include "base/text.hpp"
#include "compute/code_cache.hpp"
#include "cuda/nvrtc.hpp"

namespace myxo::test {

#ifdef MYXO_HAS_CUDA

namespace {

// scripts/checks/old-cuda asks for the architectures of older cards.
int tested_architecture() {
  const char* chosen = std::getenv("MYXO_TEST_CUDA_ARCHITECTURE");
  return chosen != nullptr ? parse_number<int>(chosen).value_or(0) : 90;
}

}  // namespace

std::string why_no_nvrtc() {
  try {
    cuda::require_compiler(tested_architecture());
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

std::string nvrtc_errors(const Source& source) {
  const cuda::Cubin cubin =
      cuda::compile_cubin(source.text(), tested_architecture(), CodeCache::usual_folder());
  return cubin.code.empty() ? "NVRTC made no code:\n" + cubin.log : "";
}

#else

std::string why_no_nvrtc() {
  return "this build was made without the CUDA toolkit";
}

std::string nvrtc_errors(const Source& /*source*/) {
  return why_no_nvrtc();
}

#endif

Program compile_text(Device& device, std::string_view text) {
  Source source;
  source.append("test.cl", text);
  if (device.info().is_cpu && why_no_nvrtc().empty()) {
    EXPECT_EQ(nvrtc_errors(source), "");
  }
  return device.compile(source);
}

std::vector<EmbeddedFile> kernel_files() {
  std::vector<EmbeddedFile> files;
  for (const EmbeddedFile& file : embedded_files()) {
    const bool has_kernels = file.contents.find("KERNEL void") != std::string_view::npos;
    const bool is_cuda_only = file.path.starts_with("cuda/");
    if (has_kernels && !is_cuda_only && !file.path.starts_with("sim/agents/language/emit/launchers/"))
      files.push_back(file);
  }
  return files;
}

ScopedVariable::ScopedVariable(const char* name, const char* value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  setenv(name, value, 1);
}

ScopedVariable::~ScopedVariable() {
  before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_);
}

std::string without_columns(const std::string& messages) {
  return std::regex_replace(messages, std::regex("(:[0-9]+):[0-9]+: "), "$1: ");
}

std::vector<std::uint32_t> random_words(std::size_t count, std::uint32_t seed) {
  std::mt19937 generator(seed);
  std::vector<std::uint32_t> words(count);
  for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(generator());
  return words;
}

}  // namespace myxo::test
