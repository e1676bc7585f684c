#include "kernel/buffer.h"

#include <sodium.h>
#include <sys/mman.h>

#include <cstring>
#include <new>

#include "kernel/live_bytes.h"

namespace bootlace {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::byte* allocate(std::size_t bytes) {
  if (bytes < kHugePage) {
    void* memory = ::operator new (bytes, std::align_val_t{kCacheLine});
    return static_cast<std::byte*>(std::memset(memory, 0, bytes));
  }
  claim_bytes(bytes);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    release_bytes(bytes);
    throw std::bad_alloc();
  }
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);  // Advice only: small pages work too.
#endif
  return static_cast<std::byte*>(memory);
}

}  // namespace

void wipe(void* memory, std::size_t bytes) noexcept { sodium_memzero(memory, bytes); }

Buffer::Buffer(std::size_t bytes, Contents contents) : memory_(allocate(bytes), Release{bytes, contents}) {}

void Buffer::Release::operator()(std::byte* memory) const noexcept {
  if (contents == Contents::kSecret) wipe(memory, bytes);
  if (bytes < kHugePage) {
    ::operator delete (memory, std::align_val_t{kCacheLine});
  } else {
    munmap(memory, bytes);
    release_bytes(bytes);
  }
}

}  // namespace bootlace
