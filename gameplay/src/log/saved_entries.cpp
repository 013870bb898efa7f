#include <cstring>
#include <tickweave/core/random.hpp>
#include <tickweave/gameplay/log/detail/saved_entries.hpp>

#include "save/container.hpp"

namespace tickweave::detail {
namespace {

constexpr std::size_t page_size = std::size_t{64} << 10U;

// In a page, this comes before an entry's event. Pages are not what a file holds, so it is in the machine's own order.
struct Head {
  EntryId id;
  std::int64_t time;
  std::uint64_t size;
};

SavedEntry first_of(std::string_view entries) {
  Head head{};
  std::memcpy(&head, entries.data(), sizeof head);
  return {head.id, Duration{head.time}, entries.substr(sizeof head, static_cast<std::size_t>(head.size))};
}

std::size_t size_of(const SavedEntry& entry) { return sizeof(Head) + entry.event.size(); }

std::uint64_t hash_of(const SavedEntry& entry) {
  return scramble(scramble(hash_bytes(entry.event) + entry.id) + static_cast<std::uint64_t>(entry.time.count()));
}

}  // namespace

// Page number full_.size() is the open one.
std::string_view SavedEntries::page(std::size_t number) const {
  const std::string_view whole = number < full_.size() ? *full_[number] : open_;
  return whole.substr(number == 0 ? skip_ : 0);
}

void SavedEntries::each_from(EntryId first, const std::function<void(const SavedEntry&)>& visit) const {
  std::size_t number = full_.size();
  while (number > 0 && (page(number).empty() || first_of(page(number)).id > first)) --number;
  for (; number <= full_.size(); ++number) {
    for (std::string_view rest = page(number); !rest.empty();) {
      const SavedEntry entry = first_of(rest);
      rest.remove_prefix(size_of(entry));
      if (entry.id >= first) visit(entry);
    }
  }
}

void SavedEntries::add(const SavedEntry& entry) {
  const Head head{entry.id, entry.time.count(), entry.event.size()};
  open_.append(reinterpret_cast<const char*>(&head), sizeof head).append(entry.event);
  ++count_;
  digest_ += hash_of(entry);
  last_id_ = entry.id;
}

// As a list of {id, time, event}.
void SavedEntries::sync(Archive& archive) {
  auto count = static_cast<std::uint32_t>(count_);
  archive(count);
  Bytes event;
  if (!archive.loading()) {
    each_from(0, [&](SavedEntry entry) { archive(entry.id, entry.time, event.assign(entry.event)); });
    return;
  }
  EntryPages loaded;
  for (SavedEntry entry; count > 0 && !archive.error(); --count) {
    archive(entry.id, entry.time, event);
    if (entry.id <= loaded.entries().last_id()) archive.refuse("its log's entries are out of order");
    loaded.add({entry.id, entry.time, event});
  }
  *this = loaded.share();
}

void SavedEntries::sync_sharing(Archive& archive, SharedPages& shared) {
  auto full_pages = static_cast<std::uint32_t>(full_.size());
  archive(open_, skip_, count_, digest_, last_id_, full_pages);
  for (std::size_t at = 0; at != full_pages && !archive.error(); ++at) {
    if (archive.loading()) {
      std::uint32_t number = 0;
      archive(number);
      if (number == shared.pages.size()) archive(*shared.pages.emplace_back(std::make_shared<Bytes>()));
      if (number >= shared.pages.size()) return archive.refuse("a page of its log is missing");
      full_.push_back(shared.pages[number]);
    } else {
      const auto [known, is_new] =
          shared.numbers.try_emplace(full_[at].get(), static_cast<std::uint32_t>(shared.numbers.size()));
      archive(known->second);
      if (is_new) archive(*full_[at]);
    }
  }
}

void EntryPages::add(const SavedEntry& entry) {
  Bytes& open = entries_.open_;
  if (open.size() + size_of(entry) > page_size && !open.empty()) {
    if (spare_.empty()) spare_.push_back(std::make_shared<Bytes>());
    entries_.full_.push_back(std::move(spare_.back()));
    spare_.pop_back();
    std::swap(open, *entries_.full_.back());
    open.clear();
    open.reserve(page_size);
  }
  entries_.add(entry);
}

void EntryPages::forget_before(Duration time, EntryId first_undelivered) {
  while (!entries_.empty()) {
    const SavedEntry oldest = first_of(entries_.page(0));
    if (oldest.time >= time || oldest.id >= first_undelivered) break;
    --entries_.count_;
    entries_.digest_ -= hash_of(oldest);
    entries_.skip_ += size_of(oldest);
    if (!entries_.full_.empty() && entries_.page(0).empty()) drop_first_page();
  }
  // So a short history never fills a page.
  if (entries_.full_.empty() && entries_.skip_ > entries_.open_.size() / 2)
    entries_.open_.erase(0, std::exchange(entries_.skip_, 0));
}

void EntryPages::drop_first_page() {
  constexpr std::size_t most_spare = 4;
  if (shared_pages_ > 0) {
    --shared_pages_;
  } else if (spare_.size() < most_spare) {
    spare_.push_back(entries_.full_.front());
  }
  entries_.full_.erase(entries_.full_.begin());
  entries_.skip_ = 0;
}

SavedEntries EntryPages::share() {
  shared_pages_ = entries_.full_.size();
  return entries_;
}

std::uint64_t SavedHistory::digest_of(std::string_view name, const SavedEntries& entries) {
  return entries.empty() ? 0 : scramble(hash_bytes(name) + entries.digest());
}

std::uint64_t SavedHistory::digest() const {
  std::uint64_t sum = 0;
  for (const Section& section : sections) sum += digest_of(section.name, section.entries);
  return sum;
}

}  // namespace tickweave::detail
