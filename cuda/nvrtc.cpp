#include "cuda/nvrtc.hpp"

#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <vector>

#include "compute/code_cache.hpp"
#include "compute/discovery.hpp"
#include "compute/source.hpp"
#include "cuda/library.hpp"

namespace myxo::cuda {
namespace {

namespace fs = std::filesystem;

struct Nvrtc {
  void* library;
  MYXO_IMPORT(nvrtcVersion);
  MYXO_IMPORT(nvrtcCreateProgram);
  MYXO_IMPORT(nvrtcDestroyProgram);
  MYXO_IMPORT(nvrtcCompileProgram);
  MYXO_IMPORT(nvrtcGetProgramLogSize);
  MYXO_IMPORT(nvrtcGetProgramLog);
  MYXO_IMPORT(nvrtcGetCUBINSize);
  MYXO_IMPORT(nvrtcGetCUBIN);
  MYXO_IMPORT(nvrtcGetNumSupportedArchs);
  MYXO_IMPORT(nvrtcGetSupportedArchs);
  MYXO_IMPORT(nvrtcGetErrorString);
};

// The folders in which to look for the toolkit, which may have moved since the program was built.
std::vector<fs::path> toolkit_folders() {
  std::vector<fs::path> folders;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) folders.emplace_back(value);
  }
  folders.insert(folders.end(), {fmt::format("/usr/local/cuda-{}", MYXO_CUDA_MAJOR), "/usr/local/cuda",
                                 "/opt/cuda", "/usr"});
  return folders;
}

// NVRTC loads its builtins library by name alone. Outside the loader's search path, that works only if the
// library is already open.
void open_builtins(void* library, const fs::path& folder) {
  int major = 0;
  int minor = 0;
  Nvrtc{library}.nvrtcVersion(&major, &minor);
  dlopen((folder / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor)).c_str(), RTLD_NOW);
}

void* open_library() {
  // From 11.2 to its end, the 11 series kept one library name, with a minor version in it.
  const std::string name =
      fmt::format("libnvrtc.so.{}{}", MYXO_CUDA_MAJOR, MYXO_CUDA_MAJOR == 11 ? ".2" : "");
  std::vector<fs::path> paths{name};
  for (const fs::path& folder : toolkit_folders())
    paths.insert(paths.end(), {folder / "lib64" / name, folder / "lib" / name});
  for (const fs::path& path : paths) {
    void* library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr) continue;
    if (path.has_parent_path()) open_builtins(library, path.parent_path());
    return library;
  }
  throw Error::failure(fmt::format("{}, from the CUDA toolkit, is missing, or is not under CUDA_HOME", name));
}

const Nvrtc& nvrtc() {
  static const Nvrtc functions{open_library()};
  return functions;
}

void check_nvrtc(nvrtcResult status) {
  if (status != NVRTC_SUCCESS)
    throw Error::failure(fmt::format("NVRTC failed: {}", nvrtc().nvrtcGetErrorString(status)));
}

std::string compiler_version() {
  int major = 0;
  int minor = 0;
  check_nvrtc(nvrtc().nvrtcVersion(&major, &minor));
  return fmt::format("NVRTC {}.{}", major, minor);
}

// Looks for cuRAND's header beside the library that was loaded, and then in any toolkit.
fs::path header_folder() {
  Dl_info loaded{};
  dladdr(reinterpret_cast<void*>(nvrtc().nvrtcCreateProgram), &loaded);
  std::vector<fs::path> toolkits = toolkit_folders();
  toolkits.insert(toolkits.begin(), fs::path(loaded.dli_fname).parent_path() / "..");
  for (const fs::path& toolkit : toolkits) {
    const fs::path folder = toolkit / "include";
    if (fs::exists(folder / "curand_philox4x32_x.h") &&
        (fs::exists(folder / "nv/target") || fs::exists(folder / "cccl/nv/target"))) {
      return folder;
    }
  }
  throw Error::failure("the CUDA toolkit's headers for cuRAND are missing");
}

}  // namespace

void require_compiler(int architecture) {
  header_folder();
  int count = 0;
  check_nvrtc(nvrtc().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> supported(count);
  check_nvrtc(nvrtc().nvrtcGetSupportedArchs(supported.data()));
  if (std::ranges::find(supported, architecture) == supported.end()) {
    throw Error::failure(fmt::format("CUDA {} cannot compile for compute capability {}.{}", MYXO_CUDA_MAJOR,
                                     architecture / 10, architecture % 10));
  }
}

Cubin compile_cubin(const std::string& source, int architecture, const Path& cache_folder) {
  const std::string text = Source("cuda/prelude.cl").text() + source;
  const std::string target = fmt::format("--gpu-architecture=sm_{}", architecture);
  const std::string headers = "-I" + header_folder().string();
  const std::string more_headers = headers + "/cccl";
  const std::array options{target.c_str(),       headers.c_str(),
                           more_headers.c_str(), "--std=c++17",
                           "--fmad=false",       "-default-device",
                           "--disable-warnings", fallbacks_are_forced() ? "-DFALLBACKS=1" : "-DFALLBACKS=0"};
  std::string recipe = compiler_version();
  for (const char* option : options) recipe += fmt::format(" {}", option);
  recipe += "\n" + text;
  const CodeCache cache(cache_folder);
  if (std::optional<std::string> code = cache.find(recipe)) return {.code = std::move(*code)};

  nvrtcProgram program = nullptr;
  check_nvrtc(nvrtc().nvrtcCreateProgram(&program, text.c_str(), "program", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(Nvrtc::nvrtcDestroyProgram)> owner(
      &program, nvrtc().nvrtcDestroyProgram);
  const nvrtcResult status = nvrtc().nvrtcCompileProgram(program, options.size(), options.data());

  Cubin cubin;
  std::size_t size = 0;
  if (status == NVRTC_SUCCESS) {
    check_nvrtc(nvrtc().nvrtcGetCUBINSize(program, &size));
    cubin.code.resize(size);
    check_nvrtc(nvrtc().nvrtcGetCUBIN(program, cubin.code.data()));
    cache.keep(recipe, cubin.code);
  } else {
    check_nvrtc(nvrtc().nvrtcGetProgramLogSize(program, &size));
    cubin.log.resize(size);
    check_nvrtc(nvrtc().nvrtcGetProgramLog(program, cubin.log.data()));
    std::erase(cubin.log, '\0');
  }
  return cubin;
}

}  // namespace myxo::cuda
