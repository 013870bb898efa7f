#include <new>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/ref.hpp>
#include <utility>

#include "depot.hpp"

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

/// What a thread keeps behind its lists, to learn which blocks it no longer needs without counting any.
///
/// Every so many ticks the lists are set aside, and the thread takes blocks back from there as it needs them. What is
/// still aside at the next time was not needed, and goes to the depot.
class Pool::Cache {
public:
  /// Null once the thread is ending.
  static Cache* of_this_thread() noexcept {
    if (ended_) return nullptr;
    thread_local Cache cache;
    return &cache;
  }

  Cache() { lists_.open = true; }
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache() {
    give_up_all();
    lists_.open = false;
    ended_ = true;
  }

  Block* take_chain(std::size_t size_class) {
    if (aside_[size_class] != nullptr) return Depot::cut_batch(aside_[size_class], size_class);
    return depot_->take(size_class, ++takes_in_tick_ * Depot::run_bytes >= Depot::slab_bytes / 2);
  }

  void note_tick() noexcept {
    constexpr int ticks_between = 32;
    constexpr std::size_t blocks_per_tick = 16'384;
    takes_in_tick_ = 0;
    if (depot_->untidy()) depot_->tidy(blocks_per_tick);
    if (++ticks_ < ticks_between) return;
    ticks_ = 0;
    if (depot_->large()) set_aside();
  }

  void trim() noexcept {
    if (!depot_->large()) return;
    give_up_all();
    depot_->tidy(~std::size_t{});
  }

private:
  void set_aside() noexcept {
    for (std::size_t size_class = 0; size_class != classes; ++size_class)
      depot_->give(size_class, std::exchange(aside_[size_class], std::exchange(lists_.free[size_class], nullptr)));
  }

  void give_up_all() noexcept {
    set_aside();
    set_aside();
  }

  // NOLINTNEXTLINE(*-avoid-non-const-global-variables): part of the thread's pool
  static constinit inline thread_local bool ended_ = false;
  Depot* depot_ = &Depot::shared();
  std::array<Block*, classes> aside_{};
  std::size_t takes_in_tick_ = 0;
  int ticks_ = 0;
};

bool Pool::recycles() noexcept { return !TICKWEAVE_UNDER_ASAN; }

void Pool::note_tick() noexcept {
  if (Cache* const cache = recycles() ? Cache::of_this_thread() : nullptr) cache->note_tick();
}

void Pool::trim() noexcept {
  if (Cache* const cache = recycles() ? Cache::of_this_thread() : nullptr) cache->trim();
}

void Pool::give_slowly(void* memory, std::size_t bytes) noexcept {
  if (!recycles()) {
    ::operator delete(memory);
  } else if (Cache::of_this_thread() != nullptr) {
    keep(memory, bytes);
  } else {
    Depot::shared().give(class_of(bytes), new (memory) Block{nullptr});
  }
}

void* Pool::take_new(std::size_t bytes) {
  if (!recycles()) return ::operator new(bytes);
  const std::size_t size_class = class_of(bytes);
  Cache* const cache = Cache::of_this_thread();
  Block* const chain = cache != nullptr ? cache->take_chain(size_class) : Depot::shared().take(size_class, false);
  if (cache != nullptr) {
    lists_.free[size_class] = chain->next;
  } else {
    Depot::shared().give(size_class, chain->next);
  }
  return chain;
}

void Counted::destroy() noexcept { delete this; }

}  // namespace tickweave::detail
