#pragma once

#include <memory>
#include <tickweave/core/detail/pack.hpp>
#include <tickweave/core/detail/record_cursor.hpp>
#include <tickweave/core/error_categories.hpp>
#include <tuple>

namespace tickweave {

namespace detail {

struct Values;

template <class T>
inline constexpr bool is_field_name = false;

template <std::size_t N>
inline constexpr bool is_field_name<const char[N]> = true;  // NOLINT(*-avoid-c-arrays)

}  // namespace detail

/// A type with a `static constexpr std::string_view name`. Saves know it by that name.
template <class T>
concept Named = !std::is_member_pointer_v<decltype(&T::name)> &&
                requires { typename std::integral_constant<std::size_t, std::string_view{T::name}.size()>; };

/// An enum is saved by its numbers, unless its namespace has a function that gives it names:
///
///     tw::EnumNames<Side> saved_names(Side) { return {{Side::guild, "guild"}, {Side::crown, "crown"}}; }
///
/// List an enumerator again, further on, with a name that it used to have. The names are string literals.
template <class Enum>
using EnumNames = std::vector<std::pair<Enum, std::string_view>>;

/// Saves or loads values, so that one `sync` function per type does both:
///
///     struct Hero {
///       void sync(auto& archive) { archive("name", name, "health", health); }
///     };
///
/// Named fields can be added and reordered. A saved value is never read as another type: the load fails, and names it.
/// A type that you cannot change gets a free `sync(Archive&, T&)` in its namespace. The bytes are the same on every
/// machine. After a failure, further reads give zeros or nothing, and error() keeps the first cause.
class Archive {
public:
  static constexpr int max_depth = 500;

  /// Appends to `output`. Each value that it is given carries the names that it needs.
  [[nodiscard]] static Archive saving_to(Bytes& output) { return Archive{{&output, {}, nullptr}, true}; }

  /// Reads what saving_to() or packing_to() wrote.
  [[nodiscard]] static Archive loading_from(std::string_view input) { return Archive{{nullptr, input, nullptr}, true}; }

  /// Appends bare values, with no names or types, for a layout that never changes.
  [[nodiscard]] static Archive packing_to(Bytes& output) { return Archive{{&output, {}, nullptr}, false}; }

  // For one of many values that share a table of names.
  [[nodiscard]] static Archive saving_to(Bytes& output, detail::NameTable& names) {
    return Archive{{&output, {}, &names}, false};
  }
  [[nodiscard]] static Archive loading_from(std::string_view value, detail::NameTable& names);

  /// Takes a name before each value, `archive("gold", gold)`, or only values, which are then known by their order.
  template <class... T>
  [[gnu::always_inline]] void operator()(T&... values) {
    if constexpr ((detail::is_field_name<T> || ...)) {
      static_assert(sizeof...(T) % 2 == 0, "Put a name before every value of this call, or before none.");
      sync_named(detail::Pack<T&...>{values...}, std::make_index_sequence<sizeof...(T) / 2>{});
    } else {
      (sync_unnamed(values), ...);
    }
  }

  [[nodiscard]] bool loading() const { return wire_.loading(); }

  /// The version of the type whose sync() is running: as saved when loading, and the current one when saving.
  /// A type has version 1, unless it has a `static constexpr int version`.
  [[nodiscard]] int version() const { return record_ != nullptr ? record_->version() : 1; }

  /// Whether the value that is loading was saved before its fields had names. Packed bytes look just the same, so a
  /// type that asks this cannot be packed.
  [[nodiscard]] bool unnamed();

  /// Loads `field` from the saved field `old_name`, if there is one.
  template <class T>
  void renamed(std::string_view old_name, T& field) {
    sync_field(old_name, field, Search::by_name);
  }

  /// Lets a save have a field that the type no longer has.
  void dropped(std::string_view name);

  /// The same, and gives its value if it was there.
  template <class T>
  std::optional<T> dropped(std::string_view name) {
    T value{};
    return sync_field(name, value, Search::by_name) ? std::optional<T>{std::move(value)} : std::nullopt;
  }

  /// Reads an unnamed field that the type no longer has.
  template <class T>
  T dropped() {
    T value{};
    sync_unnamed(value);
    return value;
  }

  /// Saving adds the categories of error codes to `categories`, and loading refuses a code whose category is not there.
  /// Without this, only the standard categories load, and an error of another keeps just its message.
  void use(ErrorCategories& categories) { categories_ = &categories; }

  /// Fails the load or save, as for a value that is out of range.
  void refuse(std::string cause) { wire_.refuse(std::move(cause)); }

  /// Its message begins with the field that failed, such as `hero.bag[2]: `.
  [[nodiscard]] const std::optional<Error>& error() const { return wire_.error; }

  /// The outcome. Input that was not read is a failure too.
  [[nodiscard]] Result<> finish();

private:
  friend detail::Values;
  using Search = detail::RecordCursor::Search;

  Archive(detail::Wire wire, bool self_contained) : wire_(std::move(wire)), self_contained_(self_contained) {}

  template <class T>
  void sync_value(T& value);

  // Always inline, so that the compiler sees the names, and their key is a constant.
  template <class Fields, std::size_t... I>
  [[gnu::always_inline]] void sync_named(Fields all, std::index_sequence<I...> /*fields*/) {
    static_assert((detail::is_field_name<std::remove_reference_t<decltype(detail::item_of<2 * I>(all))>> && ...),
                  "Put a name before every value of this call, or before none. A name is a string literal.");
    std::uint64_t key = 0;
    ((key = detail::NameTable::quick_key(key, detail::item_of<2 * I>(all))), ...);
    if (record().at_known_fields(key)) {
      static_cast<void>((sync_next_field(detail::item_of<2 * I>(all), detail::item_of<(2 * I) + 1>(all)) && ...));
      return;
    }
    sync_fields(all, key, std::index_sequence<I...>{});
  }

  template <class Fields, std::size_t... I>
  [[gnu::noinline]] void sync_fields(Fields all, std::uint64_t key, std::index_sequence<I...> /*fields*/) {
    const std::array<std::string_view, sizeof...(I)> names{static_cast<const char*>(detail::item_of<2 * I>(all))...};
    const Search search = record_->begin_fields(names, key);
    (sync_field(names[I], detail::item_of<(2 * I) + 1>(all), search), ...);
  }

  template <class T>
  bool sync_next_field(std::string_view name, T& value) {
    sync_value(value);
    if (!wire_.failed()) [[likely]]
      return true;
    wire_.failed_in(name);
    return false;
  }

  template <class T>
  bool sync_field(std::string_view name, T& value, Search search) {
    return record().go_to(name, search) && sync_next_field(name, value);
  }

  template <class T>
  void sync_unnamed(T& value) {
    const bool was_sound = !wire_.failed();
    const std::size_t place = record_ != nullptr ? record_->go_to_unnamed() : begin_outermost();
    sync_value(value);
    if (record_ == nullptr) {
      end_outermost(place);
    } else if (was_sound && wire_.failed() && !wire_.packed()) {
      wire_.failed_in('#' + std::to_string(place));
    }
  }

  /// Calls a type's sync().
  void sync_record(int version, void* value, void (*sync)(Archive&, void*));

  [[nodiscard]] detail::RecordCursor& record() const {
    if (record_ == nullptr) [[unlikely]]
      refuse_loose_field();
    return *record_;
  }

  [[noreturn]] static void refuse_loose_field();

  // The first gives where the value starts in the output.
  std::size_t begin_outermost();
  void end_outermost(std::size_t start);

  detail::Wire wire_;
  bool self_contained_;
  int depth_ = 0;
  detail::RecordCursor* record_ = nullptr;
  std::unique_ptr<detail::NameTable> own_names_;
  ErrorCategories* categories_ = nullptr;
};

namespace detail {

/// Throws Misuse if the value nests too deeply, is too large, or its sync() refuses it.
template <class T>
void save_with(Archive archive, const T& value) {
  archive(const_cast<T&>(value));
  if (const std::optional<Error>& error = archive.error()) throw Misuse{"cannot save: " + error->message};
}

template <class T>
[[nodiscard]] Result<T> load_with(Archive archive, T value = T()) {
  archive(value);
  if (Result<> finished = archive.finish(); !finished) return fail(std::move(finished.error()));
  return value;
}

template <class T>
[[nodiscard]] Bytes encode(const T& value, NameTable& names) {
  Bytes bytes;
  save_with(Archive::saving_to(bytes, names), value);
  return bytes;
}

/// The same with no allocation. The bytes are valid until the next call.
template <class T>
[[nodiscard]] std::string_view encode_briefly(const T& value, NameTable& names) {
  names.scratch.clear();
  save_with(Archive::saving_to(names.scratch, names), value);
  return names.scratch;
}

template <class T>
[[nodiscard]] Result<T> decode(std::string_view bytes, NameTable& names) {
  return load_with<T>(Archive::loading_from(bytes, names));
}

}  // namespace detail

/// Throws Misuse if the value nests too deeply, is too large, or its sync() refuses it.
template <class T>
[[nodiscard]] Bytes to_bytes(const T& value) {
  Bytes bytes;
  detail::save_with(Archive::saving_to(bytes), value);
  return bytes;
}

/// The same with no names or types, as for a network message. Only the very same type can read it back.
template <class T>
[[nodiscard]] Bytes to_packed_bytes(const T& value) {
  Bytes bytes;
  detail::save_with(Archive::packing_to(bytes), value);
  return bytes;
}

/// Reads what either gave. It loads over `value`, so that the members which the bytes lack keep what they have there.
template <class T>
[[nodiscard]] Result<T> from_bytes(std::string_view bytes, T value = T()) {
  return detail::load_with(Archive::loading_from(bytes), std::move(value));
}

}  // namespace tickweave

#include <tickweave/core/detail/archive_values.hpp>
