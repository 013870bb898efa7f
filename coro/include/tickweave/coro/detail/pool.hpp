#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <tickweave/coro/detail/prefetch.hpp>

namespace tickweave::detail {

/// Recycles the memory of coroutine frames and wait queues, with one free list per size class and thread.
/// A block is aligned to 16 bytes if its size is a multiple of that, and otherwise to 8.
/// A block may be given back on any thread. Memory returns to the system when its thread ends.
/// In a program that runs under AddressSanitizer the lists stay empty and every block comes from operator new.
class Pool {
public:
  [[nodiscard]] static void* take(std::size_t bytes) {
    Block*& list = lists_.free[class_of(bytes)];
    Block* const block = list;
    if (block == nullptr) [[unlikely]]
      return take_new(bytes);
    list = block->next;
    prefetch(list);
    return block;
  }

  /// `bytes` is what was passed to take().
  static void give(void* memory, std::size_t bytes) noexcept {
    if (lists_.open) [[likely]] {
      keep(memory, bytes);
    } else {
      give_slowly(memory, bytes);
    }
  }

  /// Tells the pool that a tick begins, so that it can tell a burst of allocation from slow growth.
  static void note_tick() noexcept { lists_.burst = 0; }

  /// False under AddressSanitizer.
  [[nodiscard]] static bool recycles() noexcept;

private:
  static constexpr std::size_t grain = 8;
  static constexpr std::size_t small_limit = 1024;
  static constexpr std::size_t small_classes = small_limit / grain;

  struct Block {
    Block* next;
  };

  struct Lists {
    std::array<Block*, small_classes + 64> free;
    std::size_t burst;  // The bytes of new blocks since the latest tick began.
    bool open;
  };

  class Slabs;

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
  static bool open() noexcept;

  // NOLINTNEXTLINE(*-avoid-non-const-global-variables): holds no game state
  static constinit inline thread_local Lists lists_{};
};

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator() = default;
  template <class U>
  PoolAllocator(PoolAllocator<U> /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(Pool::take(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { Pool::give(memory, count * sizeof(T)); }
  friend bool operator==(PoolAllocator, PoolAllocator) = default;
};

}  // namespace tickweave::detail
