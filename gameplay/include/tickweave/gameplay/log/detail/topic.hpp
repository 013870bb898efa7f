#pragma once

#include <optional>
#include <tickweave/coro/detail/ring.hpp>
#include <tickweave/gameplay/log/detail/saved_entries.hpp>
#include <tickweave/gameplay/log/detail/waiter_index.hpp>

namespace tickweave::detail {

/// An entry on its way to the waiters.
struct Undelivered {
  class Topic* topic;
  const void* entry;  // Null if nobody can read it.
  std::uint64_t hash;
  EntryId id;
};

/// The entries of one event type, and who waits for them. This base serves a loaded type that the game has not used
/// yet.
class Topic : public Counted {
public:
  Topic(std::string_view event_name, bool is_saved) : name(event_name), saved(is_saved) {}

  /// Drops the entries that are older than `time`, and whose id is below `first_undelivered`.
  virtual void forget_before(Duration /*time*/, EntryId /*first_undelivered*/) {}

  /// Adds to `pages` the entries that it lacks. It throws what an event's sync() does.
  virtual void encode(NameTable& /*names*/) {}

  /// Takes over a loaded entry that is in `pages` already. It fails if the bytes do not fit the type.
  virtual Result<Undelivered> adopt(const SavedEntry& entry, NameTable& /*names*/) {
    return Undelivered{this, nullptr, 0, entry.id};
  }

  /// Offers an entry to the behaviours once more. It does nothing if the bytes do not fit the type.
  virtual void offer_again(const SavedEntry& /*entry*/, NameTable& /*names*/, Runtime& /*runtime*/) {}

  /// Each entry is offered to these in turn.
  const Ref<WaiterIndex> quests = make_ref<WaiterIndex>();
  const Ref<WaiterIndex> behaviours = make_ref<WaiterIndex>();
  const Ref<WaiterIndex> tasks = make_ref<WaiterIndex>();
  std::string name;
  bool saved;
  std::pair<EntryId, Duration> newest_forgotten{0, Duration::min()};
  EntryPages pages;
  std::string lost;  // Why loaded entries that were still to be delivered do not decode, if any do not.
};

[[noreturn]] void refuse_forgotten(const Topic& topic);

template <class E>
class EventTopic final : public Topic {
public:
  EventTopic() : Topic(event_name<E>(), SavedEvent<E>) { check_saved_as_meant<E>(); }

  Undelivered add(EntryId id, Duration time, E&& event) {
    const std::uint64_t hash = hash_of(event);
    return {this, &entries.push({id, time, std::move(event)}), hash, id};
  }

  void forget_before(Duration time, EntryId first_undelivered) override {
    entries.pop_while([&](const Entry<E>& entry) {
      if (entry.time >= time || entry.id >= first_undelivered) return false;
      newest_forgotten = {entry.id, entry.time};
      return true;
    });
  }

  void encode([[maybe_unused]] NameTable& names) override {
    if constexpr (SavedEvent<E>) {
      if (encoded_ < entries.first()) encoded_ = entries.first();
      for (; encoded_ != entries.end(); ++encoded_) {
        const Entry<E>& entry = entries[encoded_];
        pages.add({entry.id, entry.time, encode_briefly(entry.event, names)});
      }
    }
  }

  Result<Undelivered> adopt(const SavedEntry& entry, NameTable& names) override try {
    if constexpr (SavedEvent<E>) {
      Result<E> event = decode<E>(entry.event, names);
      if (!event) return fail(event.error());
      encoded_ = entries.end() + 1;
      return add(entry.id, entry.time, std::move(*event));
    } else {
      return Topic::adopt(entry, names);
    }
  } catch (...) {
    return fail(current_error());
  }

  void offer_again([[maybe_unused]] const SavedEntry& saved, [[maybe_unused]] NameTable& names,
                   [[maybe_unused]] Runtime& runtime) override {
    if constexpr (SavedEvent<E>) {
      Result<E> event = decode<E>(saved.event, names);
      if (!event) return;
      const Entry<E> entry{saved.id, saved.time, std::move(*event)};
      behaviours->deliver(runtime, &entry, hash_of(entry.event), behaviours->next_order(), name);
    }
  }

  Ring<Entry<E>> entries;  // In the order they were emitted.

private:
  static std::uint64_t hash_of([[maybe_unused]] const E& event) {
    if constexpr (KeyedEvent<E>) return hash_key<E>(event.key());
    return 0;
  }

  std::size_t encoded_ = 0;  // The position of the first entry that `pages` lacks.
};

}  // namespace tickweave::detail
