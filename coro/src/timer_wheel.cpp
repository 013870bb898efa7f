#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <tickweave/coro/detail/pool.hpp>
#include <tickweave/coro/detail/timer_wheel.hpp>
#include <utility>

namespace tickweave::detail {
namespace {

// A sort key is a deadline's offset within its slice, above the timer's place in the bucket.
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
  for (const Entry& place : heap_) delete place.bucket;
}

std::size_t TimerWheel::footprint() const {
  std::size_t bytes = 0;
  for (const Entry& place : heap_) bytes += sizeof(Bucket) + (place.bucket->capacity() * sizeof(void*));
  return bytes;
}

TimerWheel::Bucket& TimerWheel::find_or_add(std::int64_t slice) {
  for (Bucket* bucket = table_[static_cast<std::size_t>(slice) & mask_]; bucket != nullptr; bucket = bucket->next) {
    if (bucket->slice == slice) return *bucket;
  }
  if (heap_.size() >= rebuild_at_) rebuild();
  auto* const bucket = spare_ ? spare_.release() : new Bucket;
  bucket->slice = slice;
  bucket->latest = 0;
  bucket->sorted = true;
  heap_.push_back({slice, bucket});
  std::ranges::push_heap(heap_, std::greater{}, &Entry::slice);
  index(*bucket);
  note_earliest();
  return *bucket;
}

// Drops the buckets whose timers were all cancelled, and sizes the table for twice the rest.
void TimerWheel::rebuild() {
  // The first bucket stays, since expire() may be in the middle of it.
  const Bucket* const first = heap_.front().bucket;
  std::erase_if(heap_, [first](const Entry& place) {
    const bool unused = place.bucket != first && place.bucket->empty();
    if (unused) delete place.bucket;
    return unused;
  });
  std::ranges::make_heap(heap_, std::greater{}, &Entry::slice);
  rebuild_at_ = (heap_.size() * 2) + 2;
  heap_.reserve(rebuild_at_);
  // At 60 Hz, timers of whole ticks use every fourth slice.
  table_.assign(std::bit_ceil(rebuild_at_ * 4), nullptr);
  mask_ = table_.size() - 1;
  for (const Entry& place : heap_) index(*place.bucket);
}

void TimerWheel::index(Bucket& bucket) {
  bucket.next = std::exchange(table_[static_cast<std::size_t>(bucket.slice) & mask_], &bucket);
}

void TimerWheel::note_earliest() {
  earliest_ = heap_.empty() ? Duration::max() : Duration{heap_.front().slice << slice_bits};
}

TimerWheel::Bucket& TimerWheel::open_first() {
  Bucket& bucket = *heap_.front().bucket;
  WaitQueue& timers = bucket;
  for (std::uint32_t at = timers.cursor_; at < std::min(timers.used_, timers.cursor_ + WaitQueue::lookahead); ++at) {
    prefetch_lines<-1, 1>(timers.slots_[at]);
  }
  if (!bucket.sorted) sort(bucket);
  return bucket;
}

void TimerWheel::close_first() {
  constexpr std::size_t small = 128;
  Bucket* const bucket = heap_.front().bucket;
  Bucket** link = &table_[static_cast<std::size_t>(bucket->slice) & mask_];
  while (*link != bucket) link = &(*link)->next;
  *link = bucket->next;
  spare_.reset(bucket);
  if (bucket->capacity() > small) spare_.reset();
  std::ranges::pop_heap(heap_, std::greater{}, &Entry::slice);
  heap_.pop_back();
  // One of these comes after the next.
  for (std::size_t at = 1; at < std::min<std::size_t>(heap_.size(), 3); ++at) {
    prefetch(heap_[at].bucket);
    prefetch(static_cast<const void*>(&table_[static_cast<std::size_t>(heap_[at].slice) & mask_]));
  }
  note_earliest();
}

void TimerWheel::sort(Bucket& bucket) {
  bucket.sorted = true;
  WaitQueue& timers = bucket;
  const std::size_t count = timers.size();
  if (count == 0) return;

  const std::size_t bytes = count * ((2 * sizeof(std::uint64_t)) + sizeof(void*));
  auto* const keys = static_cast<std::uint64_t*>(Pool::take(bytes));
  auto** const waits = reinterpret_cast<Link**>(keys + (2 * count));
  std::uint64_t place = 0;
  timers.drain([&](Link& link) {
    waits[place] = &link;
    keys[place] = (std::uint64_t{link.due_} << place_bits) | place;
    bucket.latest = std::max<std::uint32_t>(bucket.latest, link.due_);
    ++place;
  });
  for (const std::uint64_t key : sort_keys({keys, count}, {keys + count, count})) {
    timers.push(*waits[static_cast<std::uint32_t>(key)]);
  }
  Pool::give(keys, bytes);
}

}  // namespace tickweave::detail
