#include <algorithm>
#include <new>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <vector>

#include "pages.hpp"

#if defined(__SANITIZE_ADDRESS__)
#define TICKWEAVE_UNDER_ASAN true
#elif defined(__ELF__)
// Defined only in programs that link the sanitizer, whether or not this library was built with it.
extern "C" [[gnu::weak]] int __asan_address_is_poisoned(const volatile void*);  // NOLINT(*-identifier*)
#define TICKWEAVE_UNDER_ASAN (&__asan_address_is_poisoned != nullptr)
#else
#define TICKWEAVE_UNDER_ASAN false
#endif

namespace tickweave::detail {
/// The memory behind one thread's lists.
class Pool::Slabs {
public:
  Slabs() = default;
  Slabs(const Slabs&) = delete;
  Slabs& operator=(const Slabs&) = delete;

  // Frees the slabs whose blocks are all back. The others are still in use, by a static object or another thread.
  ~Slabs() {
    std::ranges::sort(slabs_, std::less{}, &Slab::begin);
    for (Block*& list : lists_.free) {
      for (Block* block = std::exchange(list, nullptr); block != nullptr; block = block->next) count_back(block);
    }
    for (const Slab& slab : slabs_) {
      if (slab.blocks_out == 0) ::operator delete(slab.begin, alignment);
    }
    ended_ = true;
  }

  /// Returns a list of new blocks, in address order.
  static Block* carve(std::size_t block_bytes) {
    if (ended_) return new (::operator new(block_bytes)) Block{nullptr};
    thread_local Slabs owner;
    const std::size_t blocks = std::max<std::size_t>(1, run_bytes / block_bytes);
    std::byte* const begin = owner.cut(blocks, block_bytes);
    Block* list = nullptr;
    for (std::size_t at = blocks; at-- > 0;) list = new (begin + (at * block_bytes)) Block{list};
    return list;
  }

private:
  static constexpr std::size_t run_bytes = std::size_t{16} << 10U;
  static constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
  static constexpr std::size_t cache_line = 64;
  static constexpr std::align_val_t alignment{huge_page_bytes};

  std::byte* cut(std::size_t blocks, std::size_t block_bytes) {
    const std::size_t bytes = ((blocks * block_bytes) + cache_line - 1) / cache_line * cache_line;
    if (bytes > room_) add_slab(std::max(bytes, huge_page_bytes));
    lists_.burst += bytes;
    slabs_.back().blocks_out += blocks;
    return slabs_.back().end - std::exchange(room_, room_ - bytes);
  }

  // With many tasks, most of the cost of a wake is in finding its page, unless that is a huge one. But the first touch
  // of one stalls for milliseconds. So only a burst, which would touch it all anyway, starts on huge pages. The system
  // merges the small pages of other slabs in the background, once they are full.
  void add_slab(std::size_t size) {
    if (!slabs_.empty()) prefer_huge_pages({slabs_.back().begin, slabs_.back().end});
    auto* const begin = static_cast<std::byte*>(::operator new(size, alignment));
    if (lists_.burst >= huge_page_bytes / 2) prefer_huge_pages({begin, size});
    slabs_.push_back({begin, begin + size, 0});
    room_ = size;
  }

  struct Slab {
    std::byte* begin;
    std::byte* end;
    std::size_t blocks_out;
  };

  void count_back(Block* block) {
    auto* const address = reinterpret_cast<std::byte*>(block);
    const auto after = std::ranges::upper_bound(slabs_, address, std::less{}, &Slab::begin);
    if (after != slabs_.begin() && std::less{}(address, after[-1].end)) --after[-1].blocks_out;
  }

  // NOLINTNEXTLINE(*-avoid-non-const-global-variables): part of the thread's pool
  static constinit inline thread_local bool ended_ = false;
  std::vector<Slab> slabs_;
  std::size_t room_ = 0;  // At the end of the last slab.
};

bool Pool::recycles() noexcept { return !TICKWEAVE_UNDER_ASAN; }

bool Pool::open() noexcept { return lists_.open = recycles(); }

void Pool::give_slowly(void* memory, std::size_t bytes) noexcept {
  if (open()) {
    keep(memory, bytes);
  } else {
    ::operator delete(memory);
  }
}

void* Pool::take_new(std::size_t bytes) {
  if (!open()) return ::operator new(bytes);
  const std::size_t size_class = class_of(bytes);
  Block* const block = Slabs::carve(bytes <= small_limit ? (size_class + 1) * grain : std::bit_ceil(bytes));
  lists_.free[size_class] = block->next;
  return block;
}

void Counted::destroy() noexcept { delete this; }

}  // namespace tickweave::detail
