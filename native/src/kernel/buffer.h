// Owned memory for keys and working polynomials.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace bootlace {

inline constexpr std::size_t kCacheLine = 64;

/// Overwrites memory in a way that the compiler cannot drop.
void wipe(void* memory, std::size_t bytes) noexcept;

enum class Contents : bool { kPublic, kSecret };

/// Zeroed bytes on a cache-line boundary. Secret contents are wiped on release.
/// Large buffers are mapped on huge pages, since keys are streamed, and take no memory until they are written.
class Buffer {
 public:
  Buffer() noexcept : memory_(nullptr, Release{0, Contents::kPublic}) {}
  explicit Buffer(std::size_t bytes, Contents contents = Contents::kPublic);

  [[nodiscard]] std::byte* data() noexcept { return memory_.get(); }
  [[nodiscard]] const std::byte* data() const noexcept { return memory_.get(); }

 private:
  struct Release {
    std::size_t bytes;
    Contents contents;
    void operator()(std::byte* memory) const noexcept;
  };
  std::unique_ptr<std::byte, Release> memory_;
};

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) noexcept {
    wipe(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

/// For keys, errors and anything from which they follow.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

}  // namespace bootlace
