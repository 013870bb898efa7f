#pragma once

#include <cstddef>
#include <span>

namespace tickweave::detail {

/// Asks the system to back `memory`, which starts on a page, with huge pages. It may not.
void prefer_huge_pages(std::span<std::byte> memory);

}  // namespace tickweave::detail
