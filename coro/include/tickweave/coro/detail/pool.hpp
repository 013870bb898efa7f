#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <tickweave/coro/detail/prefetch.hpp>

namespace tickweave::detail {

/// Recycles the memory of coroutine frames and wait queues, with one free list per size class and thread.
/// A block is aligned to 16 bytes if its size is a multiple of that, and otherwise to 8. It may be given back on any
/// thread. Blocks that a thread has not needed for some ticks go to a depot that all threads share, and from there to
/// the system. In a program that runs under AddressSanitizer the lists stay empty and every block comes from operator
/// new.
class Pool {
public:
  // Always inline, since in a large file GCC runs out of room for inlining before it comes to these two.
  [[nodiscard, gnu::always_inline]] static void* take(std::size_t bytes) {
    Block*& list = lists_.free[class_of(bytes)];
    Block* const block = list;
    if (block == nullptr) [[unlikely]]
      return take_new(bytes);
    list = block->next;
    prefetch(list);
    return block;
  }

  /// `bytes` is what was passed to take().
  [[gnu::always_inline]] static void give(void* memory, std::size_t bytes) noexcept {
    if (lists_.open) [[likely]] {
      keep(memory, bytes);
    } else {
      give_slowly(memory, bytes);
    }
  }

  /// Tells the pool that a tick begins. It does a little of its tidying then, and tells a burst from slow growth.
  static void note_tick() noexcept;

  /// If the pool is large, gives the system all that is free on this thread, at once.
  static void trim() noexcept;

  /// False under AddressSanitizer.
  [[nodiscard]] static bool recycles() noexcept;

  struct Block {
    Block* next;
  };

  static constexpr std::size_t grain = 8;
  static constexpr std::size_t small_limit = 1024;
  static constexpr std::size_t small_classes = small_limit / grain;
  static constexpr std::size_t classes = small_classes + 64;

  static constexpr std::size_t bytes_of(std::size_t size_class) {
    return size_class < small_classes ? (size_class + 1) * grain : std::size_t{1} << (size_class - small_classes);
  }

private:
  struct Lists {
    std::array<Block*, classes> free;
    bool open;
  };

  class Cache;

  static constexpr std::size_t class_of(std::size_t bytes) {
    return bytes <= small_limit ? (bytes - 1) / grain
                                : small_classes + static_cast<std::size_t>(std::bit_width(bytes - 1));
  }

  static void keep(void* memory, std::size_t bytes) noexcept {
    Block*& list = lists_.free[class_of(bytes)];
    auto* const block = static_cast<Block*>(memory);
    block->next = list;
    list = block;
  }

  static void* take_new(std::size_t bytes);
  static void give_slowly(void* memory, std::size_t bytes) noexcept;

  // NOLINTNEXTLINE(*-avoid-non-const-global-variables): holds no game state
  static constinit inline thread_local Lists lists_{};
};

/// Makes `new T` take from the pool.
template <class T>
struct Pooled {  // NOLINT(bugprone-crtp-constructor-accessibility): some of them are aggregates
  static void* operator new(std::size_t bytes) { return Pool::take(bytes); }
  static void operator delete(void* memory) noexcept { Pool::give(memory, sizeof(T)); }
};

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator() = default;
  template <class U>
  PoolAllocator(PoolAllocator<U> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(Pool::take(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { Pool::give(static_cast<void*>(memory), count * sizeof(T)); }
  friend bool operator==(PoolAllocator, PoolAllocator) = default;
};

}  // namespace tickweave::detail
