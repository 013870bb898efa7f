#include "depot.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "pages.hpp"

namespace tickweave::detail {
namespace {

std::size_t offset_in_slab(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory) % Depot::slab_bytes; }

std::span<std::byte> slab_around(std::byte* memory) { return {memory - offset_in_slab(memory), Depot::slab_bytes}; }

template <class T>
T pop(std::vector<T>& items) {
  const T last = items.back();
  items.pop_back();
  return last;
}

}  // namespace

Depot& Depot::shared() {
  static Depot& depot = *new Depot;  // NOLINT(*-avoid-non-const-global-variables): holds no game state
  return depot;
}

Depot::Block* Depot::cut_batch(Block*& chain, std::size_t size_class) noexcept {
  Block* last = chain;
  for (std::size_t count = run_bytes / Pool::bytes_of(size_class); count > 1 && last->next != nullptr; --count)
    last = last->next;
  return std::exchange(chain, std::exchange(last->next, nullptr));
}

Depot::Block* Depot::take(std::size_t size_class, bool in_burst) {
  const std::scoped_lock lock{mutex_};
  SizeClass& from = classes_[size_class];
  if (from.foreign != nullptr) return cut_batch(from.foreign, size_class);
  if (from.spare != nullptr) {
    spare_bytes_ -= Pool::bytes_of(size_class);
    return std::exchange(from.spare, std::exchange(from.spare->next, nullptr));
  }
  if (!from.partly_free.empty()) return std::exchange(*pop(from.partly_free), {}).free;
  if (from.unsorted.empty()) return carve(size_class, in_burst);
  Block* const batch = cut_batch(from.unsorted.back(), size_class);
  if (from.unsorted.back() == nullptr) from.unsorted.pop_back();
  return batch;
}

void Depot::give(std::size_t size_class, Block* chain) noexcept {
  if (chain == nullptr) return;
  const std::scoped_lock lock{mutex_};
  classes_[size_class].unsorted.push_back(chain);
  untidy_ = true;
}

// The blocks are in address order.
Depot::Block* Depot::carve(std::size_t size_class, bool in_burst) {
  const std::size_t bytes = Pool::bytes_of(size_class);
  if (bytes > largest_in_run) {
    auto* const block = new (::operator new(bytes)) Block{nullptr};
    bytes_in_use_ += bytes;
    return block;
  }
  std::byte* const run = free_runs_.empty() ? take_run(in_burst) : pop(free_runs_);
  bytes_in_use_ += run_bytes;
  Block* chain = nullptr;
  for (std::size_t at = run_bytes / bytes; at-- > 0;) chain = new (run + (at * bytes)) Block{chain};
  return chain;
}

// With many tasks, most of the cost of a wake is in finding its page, unless that is a huge one. But the first touch of
// one stalls for milliseconds. So only a burst, which would touch it all anyway, starts on huge pages. The system
// merges the small pages of other slabs in the background, once they are full.
std::byte* Depot::take_run(bool in_burst) {
  if (untouched_runs_.empty()) {
    std::byte* const slab = map_pages(slab_bytes);
    slabs_.try_emplace(reinterpret_cast<std::uintptr_t>(slab));
    latest_ = {};
    for (std::size_t at = slab_bytes; at > 0; at -= run_bytes) untouched_runs_.push_back(slab + at - run_bytes);
  }
  std::byte* const run = pop(untouched_runs_);
  Slab& slab = *slab_of(run);
  const bool first = slab.untouched-- == slab.runs.size();
  if ((first && in_burst) || slab.untouched == 0) {
    slab.huge = true;
    prefer_pages(slab_around(run), PageSize::huge);
  }
  return run;
}

Depot::Slab* Depot::slab_of(const void* memory) {
  const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(memory) - offset_in_slab(memory);
  if (start != latest_.first) {
    const auto found = slabs_.find(start);
    latest_ = {start, found != slabs_.end() ? &found->second : nullptr};
  }
  return latest_.second;
}

void Depot::sort(std::size_t size_class, Block& block) {
  const std::size_t bytes = Pool::bytes_of(size_class);
  SizeClass& to = classes_[size_class];
  if (bytes > largest_in_run && spare_bytes_ + bytes <= kept_bytes) {
    spare_bytes_ += bytes;
    block.next = std::exchange(to.spare, &block);
    return;
  }
  if (bytes > largest_in_run) {
    ::operator delete(&block);
    bytes_in_use_ -= std::min<std::size_t>(bytes, bytes_in_use_);
    return;
  }
  Slab* const slab = slab_of(&block);
  if (slab == nullptr) {
    block.next = std::exchange(to.foreign, &block);
    return;
  }
  Run& run = slab->runs[offset_in_slab(&block) / run_bytes];
  block.next = std::exchange(run.free, &block);
  if (run.free_count++ == 0) {
    run.place = static_cast<std::uint32_t>(to.partly_free.size());
    to.partly_free.push_back(&run);
  }
  if (run.free_count < run_bytes / bytes) return;

  to.partly_free.back()->place = run.place;
  to.partly_free[run.place] = to.partly_free.back();
  to.partly_free.pop_back();
  run = {};
  free_runs_.push_back(reinterpret_cast<std::byte*>(&block) - (offset_in_slab(&block) % run_bytes));
  bytes_in_use_ -= run_bytes;
}

void Depot::release_run() {
  std::byte* const run = pop(free_runs_);
  Slab& slab = *slab_of(run);
  ++slab.untouched;
  // Or the system would fill the gap again, to make a huge page.
  if (std::exchange(slab.huge, false)) prefer_pages(slab_around(run), PageSize::small);
  release_pages({run, run_bytes});
  untouched_runs_.push_back(run);
}

void Depot::tidy(std::size_t most_blocks) noexcept {
  constexpr std::size_t blocks_per_release = 128;  // They take about as long.
  const std::scoped_lock lock{mutex_};
  std::size_t releases = most_blocks / blocks_per_release;
  for (std::size_t size_class = 0; size_class != classes_.size(); ++size_class) {
    for (std::vector<Block*>& chains = classes_[size_class].unsorted; most_blocks > 0 && !chains.empty();
         --most_blocks) {
      Block& block = *std::exchange(chains.back(), chains.back()->next);
      if (chains.back() == nullptr) chains.pop_back();
      sort(size_class, block);
    }
  }
  for (; releases > 0 && free_runs_.size() > kept_bytes / run_bytes; --releases) release_run();
  untidy_ = most_blocks == 0 || releases == 0;
}

}  // namespace tickweave::detail
