#include <bit>
#include <tickweave/gameplay/script/detail/journal.hpp>

namespace tickweave::detail {
namespace {

template <class T>
T take(const std::byte*& at) {
  T value{};
  std::memcpy(static_cast<void*>(&value), at, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  at += sizeof value;                                         // NOLINT(bugprone-sizeof-expression)
  return value;
}

}  // namespace

void Journal::add_encoded(const EntryType& type, std::string_view value) {
  const std::size_t size = value.size();
  std::byte* const room = add(type, sizeof size + size);
  std::memcpy(room, &size, sizeof size);
  std::memcpy(room + sizeof size, value.data(), size);
}

void Journal::make_room(std::size_t bytes) {
  if (end_.entries == most_entries) {
    throw Misuse{
        "one pass of a behaviour has over 1,000 results, and each is saved. Return from it, since it then starts "
        "again, or make the long loop a self.repeat()"};
  }
  if (bytes > std::size_t{1} << 30U) throw Misuse{"one pass of a behaviour has over 1 GiB of results"};
  const std::size_t capacity = std::bit_ceil(bytes);
  auto* const larger = static_cast<std::byte*>(Pool::take(capacity));
  std::memcpy(larger, bytes_, end_.bytes);
  give_back();
  bytes_ = larger;
  capacity_ = capacity;
}

void Journal::give_back() noexcept {
  if (bytes_ != first_bytes_.data()) Pool::give(bytes_, capacity_);
}

std::size_t Journal::entries_in_tree() const {
  std::size_t entries = end_.entries + (wait != nullptr ? 1 : 0);
  for (const Journal& branch : branches) entries += branch.entries_in_tree();
  return entries;
}

void Journal::let_go(const HeldInput& saved, const HeldInput& now) const {
  if (wait != nullptr && wait_type->let_go != nullptr) wait_type->let_go(wait, saved, now);
  for (const Journal& branch : branches) branch.let_go(saved, now);
}

void Journal::save(Archive& archive) {
  Values::wire_of(archive).output.token(Tag::list, entries_in_tree());
  save_entries(archive);
}

void Journal::save_entries(Archive& archive) {
  Wire& wire = Values::wire_of(archive);
  for (const std::byte* at = bytes_; at != bytes_ + end_.bytes;) {
    const EntryType& type = *take<const EntryType*>(at);
    save_label(wire, type.label);
    const std::size_t size = type.save != nullptr ? type.size : take<std::size_t>(at);
    if (type.save != nullptr) {
      type.save(archive, at);
    } else {
      wire.output.bytes({reinterpret_cast<const char*>(at), size});
    }
    at += size;
  }
  if (wait != nullptr) {
    save_label(wire, wait_type->label);
    wait_type->sync(wait, archive, order);
  }
  for (Journal& branch : branches) branch.save_entries(archive);
}

}  // namespace tickweave::detail
