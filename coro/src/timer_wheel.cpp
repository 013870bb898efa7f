#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/timer_wheel.hpp>
#include <utility>

namespace tickweave::detail {
namespace {

// A sort key is a deadline's offset within its slice, above the timer's place in its chain.
constexpr unsigned place_bits = 32;

// Sorts by offset, using `spare` as room, and returns whichever of the two holds the result.
std::span<std::uint64_t> sort_keys(std::span<std::uint64_t> keys, std::span<std::uint64_t> spare) {
  constexpr std::size_t few = 48;
  if (keys.size() <= few) {
    std::ranges::sort(keys);
    return keys;
  }
  for (const unsigned shift : {place_bits, place_bits + 8, place_bits + 16}) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[(key >> shift) & 0xffU];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) total += std::exchange(start, total);
    for (const std::uint64_t key : keys) spare[starts[(key >> shift) & 0xffU]++] = key;
    std::swap(keys, spare);
  }
  return keys;
}

}  // namespace

void* TimerWheel::Bucket::operator new(std::size_t bytes) { return Pool::take(bytes); }

void TimerWheel::Bucket::operator delete(void* memory) noexcept { Pool::give(memory, sizeof(Bucket)); }

TimerWheel::TimerWheel() : table_(1) {}

TimerWheel::~TimerWheel() {
  for (Chain& chain : heap_) {
    while (chain.first != nullptr) delete std::exchange(chain.first, chain.first->later);
  }
}

std::size_t TimerWheel::footprint() const {
  std::size_t bytes = 0;
  for (const Chain& chain : heap_) {
    for (const Bucket* bucket = chain.first; bucket != nullptr; bucket = bucket->later)
      bytes += sizeof(Bucket) + (bucket->capacity() * sizeof(void*));
  }
  return bytes;
}

TimerWheel::Bucket*& TimerWheel::last_of(std::int64_t slice) {
  Bucket** link = &table_[static_cast<std::size_t>(slice) & mask_];
  while (*link != nullptr && (*link)->slice != slice) link = &(*link)->next;
  return *link;
}

TimerWheel::Bucket& TimerWheel::make_room(std::int64_t slice) noexcept {
  if (Bucket* const last = last_of(slice); last != nullptr && (!last->full() || last->capacity() < largest_bucket))
    return *last;
  if (buckets_ >= rebuild_at_) rebuild();
  Bucket& added = new_bucket(slice);
  if (Bucket* const before = std::exchange(last_of(slice), &added)) {
    added.reserve(largest_bucket);
    added.latest = before->latest;
    added.sorted = before->sorted;
    added.next = before->next;
    before->later = &added;
  } else {
    heap_.push_back({slice, &added});
    std::ranges::push_heap(heap_, std::greater{}, &Chain::slice);
    note_earliest();
  }
  return added;
}

TimerWheel::Bucket& TimerWheel::new_bucket(std::int64_t slice) {
  Bucket& bucket = spare_ ? *spare_.release() : *new Bucket;
  bucket.slice = slice;
  bucket.latest = 0;
  bucket.sorted = true;
  bucket.later = bucket.next = nullptr;
  ++buckets_;
  return bucket;
}

// Drops the buckets whose timers were all cancelled, and makes room for twice as many as are left.
void TimerWheel::rebuild() {
  // The first bucket stays, since expire() may be in the middle of it.
  const Bucket* const first = heap_.front().first;
  for (Chain& chain : heap_) {
    // So does the last of a chain that has others, since it knows whether they are sorted.
    for (Bucket** link = &chain.first; *link != nullptr;) {
      const bool needed = *link == first || !(*link)->empty() || ((*link)->later == nullptr && *link != chain.first);
      if (needed) {
        link = &(*link)->later;
      } else {
        delete std::exchange(*link, (*link)->later);
        --buckets_;
      }
    }
  }
  std::erase_if(heap_, [](const Chain& chain) { return chain.first == nullptr; });
  std::ranges::make_heap(heap_, std::greater{}, &Chain::slice);
  rebuild_at_ = (buckets_ * 2) + 2;
  heap_.reserve(rebuild_at_);
  // At 60 Hz, timers of whole ticks use every fourth slice.
  table_.assign(std::bit_ceil(rebuild_at_ * 4), nullptr);
  mask_ = table_.size() - 1;
  for (const Chain& chain : heap_) {
    Bucket* last = chain.first;
    while (last->later != nullptr) last = last->later;
    last->next = std::exchange(table_[static_cast<std::size_t>(chain.slice) & mask_], last);
  }
}

void TimerWheel::note_earliest() {
  earliest_ = heap_.empty() ? Duration::max() : Duration{heap_.front().slice << slice_bits};
}

TimerWheel::Bucket& TimerWheel::open_first() {
  Bucket& bucket = *heap_.front().first;
  for (std::uint32_t at = bucket.cursor_; at < std::min(bucket.used_, bucket.cursor_ + WaitQueue::lookahead); ++at)
    prefetch_lines<0, 2>(bucket.slots_[at]);
  if (bucket.later != nullptr) prefetch_lines<0, 3>(static_cast<const void*>(bucket.later->slots_));
  return bucket;
}

bool TimerWheel::close_first() {
  Chain& chain = heap_.front();
  spare_.reset(std::exchange(chain.first, chain.first->later));
  --buckets_;
  if (chain.first != nullptr) return true;
  last_of(chain.slice) = spare_->next;
  std::ranges::pop_heap(heap_, std::greater{}, &Chain::slice);
  heap_.pop_back();
  // One of these comes after the next.
  for (std::size_t at = 1; at < std::min<std::size_t>(heap_.size(), 3); ++at) {
    prefetch(heap_[at].first);
    prefetch(static_cast<const void*>(&table_[static_cast<std::size_t>(heap_[at].slice) & mask_]));
  }
  note_earliest();
  return false;
}

void TimerWheel::sort_first() {
  Bucket& last = *last_of(heap_.front().slice);
  if (std::exchange(last.sorted, true)) return;
  std::size_t count = 0;
  for (const Bucket* bucket = heap_.front().first; bucket != nullptr; bucket = bucket->later) count += bucket->size();
  if (count == 0) return;

  const std::size_t bytes = count * ((2 * sizeof(std::uint64_t)) + sizeof(void*));
  auto* const keys = static_cast<std::uint64_t*>(Pool::take(bytes));
  auto** const timers = reinterpret_cast<Link**>(keys + (2 * count));
  std::uint64_t place = 0;
  for (Bucket* bucket = heap_.front().first; bucket != nullptr; bucket = bucket->later) {
    bucket->drain([&](Link& timer) {
      timers[place] = &timer;
      keys[place] = (std::uint64_t{timer.due_} << place_bits) | place;
      ++place;
    });
  }
  const std::span<std::uint64_t> sorted = sort_keys({keys, count}, {keys + count, count});
  last.latest = static_cast<std::uint32_t>(sorted.back() >> place_bits);
  Bucket* bucket = heap_.front().first;
  for (const std::uint64_t key : sorted) {
    if (bucket->full() && bucket->later != nullptr) bucket = bucket->later;
    bucket->push_link(*timers[static_cast<std::uint32_t>(key)]);
  }
  Pool::give(keys, bytes);
}

}  // namespace tickweave::detail
