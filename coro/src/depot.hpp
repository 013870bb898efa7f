#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <tickweave/coro/detail/pool.hpp>
#include <vector>

namespace tickweave::detail {

/// The part of the Pool that all threads share. Memory comes in slabs, which are cut into runs, and a run into blocks
/// of one size. Blocks come back in chains. Sorting those into their runs, a few at a time, shows which runs are wholly
/// free.
///
///     a thread's lists --give--> unsorted chains --tidy--> partly free runs --> free runs --> the system
///            ^----------------------------take---------------------'---------------'
///
/// Blocks too large for a run come from operator new, and tidying deletes all but a few.
class Depot {
public:
  using Block = Pool::Block;

  /// It is never destroyed, since static objects may still hold blocks.
  [[nodiscard]] static Depot& shared();

  /// Cuts a few blocks off the front of `chain`, which must not be empty.
  [[nodiscard]] static Block* cut_batch(Block*& chain, std::size_t size_class) noexcept;

  /// Gives a chain of at least one block. `in_burst` says that much more is about to be used.
  [[nodiscard]] Block* take(std::size_t size_class, bool in_burst);
  void give(std::size_t size_class, Block* chain) noexcept;

  /// Sorts up to so many blocks, and releases some of the free runs that are not worth keeping.
  void tidy(std::size_t most_blocks) noexcept;

  /// A small pool is not worth tidying.
  [[nodiscard]] bool large() const { return bytes_in_use_.load(std::memory_order_relaxed) > small_pool_bytes; }
  [[nodiscard]] bool untidy() const { return untidy_.load(std::memory_order_relaxed); }

  static constexpr std::size_t run_bytes = std::size_t{16} << 10U;
  static constexpr std::size_t slab_bytes = std::size_t{2} << 20U;

private:
  static constexpr std::size_t largest_in_run = run_bytes / 4;
  static constexpr std::size_t small_pool_bytes = std::size_t{4} << 20U;
  static constexpr std::size_t kept_bytes = std::size_t{4} << 20U;  // Of free runs, and again of large blocks.

  struct Run {
    Block* free = nullptr;
    std::uint32_t free_count = 0;
    std::uint32_t place = 0;  // In its class's `partly_free`, while it has free blocks.
  };

  struct Slab {
    std::array<Run, slab_bytes / run_bytes> runs;
    std::size_t untouched = runs.size();  // Runs that no memory backs.
    bool huge = false;
  };

  struct SizeClass {
    std::vector<Block*> unsorted;
    std::vector<Run*> partly_free;
    Block* spare = nullptr;    // Too large for a run.
    Block* foreign = nullptr;  // From the copy of the pool in another shared library.
  };

  Block* carve(std::size_t size_class, bool in_burst);
  std::byte* take_run(bool in_burst);
  void sort(std::size_t size_class, Block& block);
  void release_run();

  /// Null if the memory is not of this depot.
  Slab* slab_of(const void* memory);

  std::mutex mutex_;
  std::array<SizeClass, Pool::classes> classes_;
  std::map<std::uintptr_t, Slab> slabs_;
  std::pair<std::uintptr_t, Slab*> latest_{};
  std::vector<std::byte*> free_runs_;
  std::vector<std::byte*> untouched_runs_;  // The next to be used is last.
  std::size_t spare_bytes_ = 0;
  std::atomic<std::size_t> bytes_in_use_ = 0;
  std::atomic<bool> untidy_ = false;
};

}  // namespace tickweave::detail
