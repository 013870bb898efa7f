#include <sys/mman.h>

#include <new>

#include "pages.hpp"

namespace tickweave::detail {

std::byte* map_pages(std::size_t size) {
  // Twice as much is sure to hold an aligned part, and the rest goes back.
  void* const mapped = ::mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc{};
  const std::size_t before = (size - (reinterpret_cast<std::uintptr_t>(mapped) % size)) % size;
  std::byte* const aligned = static_cast<std::byte*>(mapped) + before;
  if (before > 0) ::munmap(mapped, before);
  ::munmap(aligned + size, size - before);
  return aligned;
}

void release_pages(std::span<std::byte> memory) { ::madvise(memory.data(), memory.size(), MADV_DONTNEED); }

void prefer_pages([[maybe_unused]] std::span<std::byte> memory, [[maybe_unused]] PageSize size) {
#ifdef MADV_HUGEPAGE
  ::madvise(memory.data(), memory.size(), size == PageSize::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
}

}  // namespace tickweave::detail
