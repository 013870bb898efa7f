#include <sys/mman.h>

#include "pages.hpp"

namespace tickweave::detail {

void prefer_huge_pages([[maybe_unused]] std::span<std::byte> memory) {
#ifdef MADV_HUGEPAGE
  ::madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
#endif
}

}  // namespace tickweave::detail
