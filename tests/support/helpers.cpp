#include "tests/support/helpers.hpp"

#include <random>

#include "cuda/nvrtc.hpp"

namespace myxo::test {

#ifdef MYXO_HAS_CUDA

constexpr int hopper = 90;

std::string why_no_nvrtc() {
  try {
    cuda::require_compiler(hopper);
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

std::string nvrtc_errors(const Source& source) {
  const cuda::Cubin cubin = cuda::compile_cubin(source.text(), hopper);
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

std::vector<std::uint32_t> random_words(std::size_t count, std::uint32_t seed) {
  std::mt19937 generator(seed);
  std::vector<std::uint32_t> words(count);
  for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(generator());
  return words;
}

}  // namespace myxo::test
