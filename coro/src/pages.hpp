#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tickweave::detail {

/// Memory straight from the system, aligned to its `size`. It is never unmapped. Throws std::bad_alloc.
[[nodiscard]] std::byte* map_pages(std::size_t size);

/// Lets the system take back what backs `memory`. It can still be used, and then holds anything.
void release_pages(std::span<std::byte> memory);

enum class PageSize : std::uint8_t { small, huge };

/// The system may not comply.
void prefer_pages(std::span<std::byte> memory, PageSize size);

}  // namespace tickweave::detail
