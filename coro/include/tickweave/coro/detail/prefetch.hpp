#pragma once

#include <cstdint>

namespace tickweave::detail {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Or GCC removes a loop that only prefetches.
#endif
}

/// Prefetches cache lines around part of a coroutine's frame. For a promise, line 0 holds the start of the frame.
template <std::intptr_t First, std::intptr_t Last>
void prefetch_lines(const void* part) {
  constexpr std::intptr_t offset = (First * 64) - (2 * std::intptr_t{sizeof(void*)});
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(part) + offset));  // NOLINT(*-int-to-ptr)
  if constexpr (First < Last) prefetch_lines<First + 1, Last>(part);
}

}  // namespace tickweave::detail
