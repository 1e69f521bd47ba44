#include "app/window/toolkit/heap_usage.hpp"

#include <malloc.h>

#ifdef __SANITIZE_ADDRESS__

#include <sanitizer/asan_interface.h>

#include <array>
#include <atomic>

// The linker and the sanitiser define these, and GCC has no header for them.
extern "C" {
extern char __executable_start[], etext[];
std::size_t __sanitizer_get_current_allocated_bytes();
}

namespace {

constinit std::atomic<std::uint64_t> own_bytes = 0;

// The first frame is the allocator, and the second is its caller.
bool is_own_block(void* block) {
  std::array<void*, 2> frames{};
  __asan_get_alloc_stack(block, frames.data(), frames.size(), nullptr);
  return std::greater<void*>()(frames[1], __executable_start) && std::less<void*>()(frames[1], etext);
}

}  // namespace

// The sanitiser calls these for every block.
extern "C" void __sanitizer_malloc_hook(void* block, std::size_t /*size*/) {
  if (is_own_block(block)) own_bytes += malloc_usable_size(block);
}

extern "C" void __sanitizer_free_hook(void* block) {
  if (is_own_block(block)) own_bytes -= malloc_usable_size(block);
}

// Blocks in the sanitiser's quarantine count as freed.
myxo::HeapUsage myxo::HeapUsage::in_use() {
  return {__sanitizer_get_current_allocated_bytes(), own_bytes.load()};
}

#else

myxo::HeapUsage myxo::HeapUsage::in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return {heap.uordblks + heap.hblkhd};
}

#endif
