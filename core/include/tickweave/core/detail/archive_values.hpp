#pragma once

// How an Archive saves each kind of type. archive.hpp includes this.

#include <bitset>
#include <chrono>
#include <tickweave/core/archive.hpp>
#include <utility>
#include <variant>

namespace tickweave::detail {

/// A value that is kept as its tokens, so that it is saved again as it was loaded, whatever its type.
template <class String>
struct EncodedIn {
  String bytes;  ///< Empty if there is none.
  [[nodiscard]] bool empty() const { return bytes.empty(); }
  friend bool operator==(const EncodedIn&, const EncodedIn&) = default;
};

using Encoded = EncodedIn<Bytes>;

/// A value of ours that is not laid out as its members are. `sync_tokens(Wire&)` saves or loads exactly one value.
template <class Function>
struct ByHand {
  explicit ByHand(Function function) : sync_tokens(function) {}
  Function sync_tokens;
};

template <class T>
concept HasMemberSync = requires(T& value, Archive& archive) { value.sync(archive); };

template <class T>
concept HasFreeSync = requires(T& value, Archive& archive) { sync(archive, value); };

template <class T>
concept Container = requires(T& items) {
  typename T::value_type;
  items.begin();
  items.size();
  items.clear();
};

template <class T>
[[nodiscard]] constexpr std::string_view name_if_any() {
  if constexpr (Named<T>) return T::name;
  return {};
}

template <class T>
[[nodiscard]] constexpr int version_of() {
  if constexpr (requires { typename std::integral_constant<int, T::version>; }) {
    static_assert(T::version >= 1 && T::version <= 255, "a version is from 1 to 255");
    return T::version;
  } else {
    return 1;
  }
}

struct Values {
  template <class T>
  static void any(Archive& archive, T& value) {
    if constexpr (std::is_const_v<T>) {
      static_assert(!std::is_const_v<T>, "A const value cannot be loaded. Is sync() const?");
    } else if constexpr (HasMemberSync<T>) {
      archive.sync_record(version_of<T>(), &value, [](Archive& own, void* self) { static_cast<T*>(self)->sync(own); });
    } else if constexpr (HasFreeSync<T>) {
      archive.sync_record(version_of<T>(), &value, [](Archive& own, void* self) { sync(own, *static_cast<T*>(self)); });
    } else if constexpr (requires { standard(archive, value); }) {
      standard(archive, value);
    } else if constexpr (Container<T>) {
      container(archive, value);
    } else {
      static_assert(std::is_void_v<T>, "This type cannot be saved. Give it a member `void sync(auto& archive)`.");
    }
  }

  template <class Stored, class T>
  static void stored_as(Archive& archive, T& value) {
    auto stored = archive.loading() ? Stored{} : static_cast<Stored>(value);
    standard(archive, stored);
    if (archive.loading()) value = static_cast<T>(stored);
  }

  /// A field of ours that is saved only if it has something to say. Unlike any other, it must keep its place.
  template <std::size_t N, class T>
  [[gnu::always_inline]] static void unless_blank(Archive& archive, const char (&name)[N],
                                                  T& value) {  // NOLINT(*-avoid-c-arrays)
    const std::string_view only{name, N - 1};
    if (archive.loading() ? !starts_with(archive.wire_.input, Tag::fields) : is_blank(value)) return;
    if (archive.record().at_fields({&only, 1}, NameTable::quick_key(0, name)))
      archive.sync_field(only, value, RecordCursor::Search::as_they_come);
  }

  template <class T>
  static bool is_blank(const T& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else if constexpr (requires { value.index(); }) {
      return value.index() == 0;
    } else {
      return !value;
    }
  }

  // ---- Single values.

  template <std::integral T>
  static void standard(Archive& archive, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      const bool saved = archive.wire_.either(!archive.loading() && value, Tag::no, Tag::yes);
      if (archive.loading()) value = saved;
    } else if constexpr (std::is_same_v<T, char>) {
      stored_as<unsigned char>(archive, value);  // Platforms disagree on its sign.
    } else {
      archive.wire_.integer(value);
    }
  }

  static void standard(Archive& archive, float& value) { archive.wire_.real(value); }
  static void standard(Archive& archive, double& value) { archive.wire_.real(value); }
  static void standard(Archive& archive, std::string& text) { archive.wire_.text(text); }
  static void standard(Archive& archive, std::monostate& /*nothing*/) { archive.wire_.nothing(); }
  static void standard(Archive& archive, std::error_code& code);

  template <class Function>
  static void standard(Archive& archive, ByHand<Function>& value) {
    value.sync_tokens(archive.wire_);
  }

  static Wire& wire_of(Archive& archive) { return archive.wire_; }

  template <class String>
  static void standard(Archive& archive, EncodedIn<String>& value) {
    const std::string_view bytes = archive.wire_.encoded(value.bytes);
    if (archive.loading()) value.bytes = bytes;
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static void standard(Archive& archive, Enum& value) {
    archive.wire_.mark(Tag::enumerator);
    if constexpr (requires { saved_names(value); }) {
      if (by_name(archive, value)) return;
    } else if (const std::optional<std::string_view> name = archive.wire_.name({})) {
      return archive.refuse("is '" + std::string{*name} + "', but its enum has no saved_names()");
    }
    stored_as<std::underlying_type_t<Enum>>(archive, value);
  }

  // False if it is saved by its number.
  template <class Enum>
  static bool by_name(Archive& archive, Enum& value) {
    using Pair = typename EnumNames<Enum>::value_type;
    static const EnumNames<Enum> names = saved_names(Enum{});
    if (!archive.loading()) {
      const auto found = std::ranges::find(names, value, &Pair::first);
      if (found != names.end()) return archive.wire_.name(found->second).has_value();
      archive.refuse("saved_names() lacks the enumerator " + std::to_string(static_cast<std::int64_t>(value)));
      return true;
    }
    const std::optional<std::string_view> name = archive.wire_.name({});
    if (!name) return false;
    const auto found = std::ranges::find(names, *name, &Pair::second);
    if (found == names.end()) archive.refuse("is '" + std::string{*name} + "', which its enum no longer has");
    value = found != names.end() ? found->first : Enum{};
    return true;
  }

  template <class Rep, class Period>
  static void standard(Archive& archive, std::chrono::duration<Rep, Period>& time) {
    Rep ticks = time.count();
    if (std::is_floating_point_v<Rep> && archive.wire_.packed()) {
      standard(archive, ticks);
    } else {
      auto wide = static_cast<std::conditional_t<std::is_integral_v<Rep>, std::int64_t, double>>(+ticks);
      archive.wire_.duration(wide, {Period::num, Period::den});
      ticks = static_cast<Rep>(wide);
      if constexpr (std::is_integral_v<Rep>) {
        if (std::cmp_not_equal(ticks, wide)) archive.refuse("is a time that does not fit its present type");
      }
    }
    if (archive.loading()) time = std::chrono::duration<Rep, Period>{ticks};
  }

  template <class Clock, class Span>
  static void standard(Archive& archive, std::chrono::time_point<Clock, Span>& time) {
    archive.wire_.mark(Tag::time_point);
    Span since_epoch = time.time_since_epoch();
    standard(archive, since_epoch);
    if (archive.loading()) time = std::chrono::time_point<Clock, Span>{since_epoch};
  }

  // ---- Values that may be absent, or one of several.

  template <class T>
  static void standard(Archive& archive, std::optional<T>& maybe) {
    const bool present = archive.wire_.either(maybe.has_value(), Tag::none, Tag::some);
    if (archive.loading() && !present) maybe.reset();
    if (archive.loading() && present) maybe.emplace();
    if (maybe) any(archive, *maybe);
  }

  template <class T>
  static void standard(Archive& archive, std::unique_ptr<T>& owned) {
    static_assert(!std::is_polymorphic_v<T> || std::is_final_v<T>, "Only the base would be saved. Use a std::variant.");
    const bool present = archive.wire_.either(owned != nullptr, Tag::none, Tag::some);
    if (archive.loading()) owned = present ? std::make_unique<T>() : nullptr;
    if (owned) any(archive, *owned);
  }

  template <class... T>
    requires(sizeof...(T) <= 256)
  static void standard(Archive& archive, std::variant<T...>& choice) {
    static constexpr std::array names{name_if_any<T>()...};
    if (choice.valueless_by_exception() && !archive.loading()) return archive.refuse("is a variant with no value");
    const std::size_t index = archive.wire_.alternative(archive.loading() ? 0 : choice.index(), names);
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((I == index ? any(archive, archive.loading() ? choice.template emplace<I>() : std::get<I>(choice)) : void()),
       ...);
    }(std::index_sequence_for<T...>{});
  }

  template <class T>
  static void standard(Archive& archive, Result<T>& result) {
    enum Form : std::uint8_t { value, message, message_and_code };
    static constexpr std::array<std::string_view, 3> names{"value", "error", "error with a code"};
    const std::size_t form =
        archive.wire_.alternative(result ? value : (result.error().code ? message_and_code : message), names);
    if (archive.loading()) result = form == value ? Result<T>{} : Result<T>{fail(std::string{})};
    if (form == message_and_code) archive.wire_.fixed_count(Tag::tuple, 3);
    if (form != value) standard(archive, result.error().message);
    if (form == message_and_code) {
      standard(archive, result.error().code);
      stored_as<std::uint64_t>(archive, result.error().transferred);
    }
    if constexpr (std::is_void_v<T>) {
      if (form == value) archive.wire_.mark(Tag::nothing);
    } else if (form == value) {
      any(archive, *result);
    }
  }

  // ---- Values that hold several.

  // A map's key and a set's item are const, but they are only read here: loading goes through values of its own.
  template <class T>
  static void item(Archive& archive, const T& value, std::size_t index) {
    if (archive.wire_.failed()) return;
    any(archive, const_cast<T&>(value));
    if (archive.wire_.failed()) archive.wire_.failed_in_item(index);
  }

  // The commonest numbers take one loop, which writes the tokens that each would.
  template <class T>
  static bool saved_as_words([[maybe_unused]] Wire& wire, [[maybe_unused]] const auto& items) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, std::int32_t>) {
      const auto bits_at = [numbers = std::to_address(items.begin())](std::size_t at) {
        if constexpr (std::is_same_v<T, float>) return bits_of<std::uint32_t>(numbers[at]);
        return std::bit_cast<std::uint32_t>(numbers[at]);
      };
      constexpr Tag tag = std::is_same_v<T, float> ? Tag::real32 : Tag::int32;
      if (wire.saving_tokens()) wire.output.word_tokens(tag, items.size(), bits_at);
      return wire.saving_tokens();
    }
    return false;
  }

  template <class T>
  static void fixed_list(Archive& archive, std::span<T> items) {
    archive.wire_.fixed_count(Tag::list, items.size());
    if (saved_as_words<T>(archive.wire_, items)) return;
    for (std::size_t at = 0; at != items.size(); ++at) item(archive, items[at], at);
  }

  template <class T, std::size_t N>
    requires(N > 0)
  static void standard(Archive& archive, std::array<T, N>& items) {
    fixed_list<T>(archive, items);
  }

  template <class T, std::size_t N>
  static void standard(Archive& archive, T (&items)[N]) {  // NOLINT(*-avoid-c-arrays)
    fixed_list<T>(archive, items);
  }

  template <std::size_t N>
  static void standard(Archive& archive, std::bitset<N>& bits) {
    archive.wire_.fixed_count(Tag::list, N);
    for (std::size_t at = 0; at != N; ++at) bits[at] = archive.wire_.either(bits[at], Tag::no, Tag::yes);
  }

  template <class... T>
  static void members(Archive& archive, T&... values) {
    archive.wire_.fixed_count(Tag::tuple, sizeof...(T));
    [[maybe_unused]] std::size_t index = 0;
    (item(archive, values, index++), ...);
  }

  template <class A, class B>
  static void standard(Archive& archive, std::pair<A, B>& pair) {
    members(archive, pair.first, pair.second);
  }

  template <class... T>
  static void standard(Archive& archive, std::tuple<T...>& items) {
    std::apply([&archive](T&... values) { members(archive, values...); }, items);
  }

  template <class Items>
  static constexpr bool is_map = requires { typename Items::mapped_type; };

  template <class Items, class Element>
  static void element(Archive& archive, const Element& value, std::size_t index) {
    if constexpr (!is_map<Items>) {
      item<typename Items::value_type>(archive, value, index);
    } else if constexpr (std::is_same_v<typename Items::key_type, std::string>) {
      item(archive, value.first, index);
      if (archive.wire_.failed()) return;
      any(archive, const_cast<typename Items::mapped_type&>(value.second));
      if (archive.wire_.failed()) archive.wire_.failed_in(value.first);
    } else {
      item(archive, value.first, index);
      item(archive, value.second, index);
    }
  }

  template <class Items>
  static void container(Archive& archive, Items& items) {
    const std::size_t count = archive.wire_.count(is_map<Items> ? Tag::map : Tag::list, items.size());
    if (archive.loading()) return load_items(archive, items, count);
    if constexpr (std::contiguous_iterator<decltype(items.begin())>) {
      if (saved_as_words<typename Items::value_type>(archive.wire_, items)) return;
    }
    constexpr bool unordered = requires { typename Items::hasher; };
    std::vector<std::size_t> starts;
    std::size_t index = 0;
    for (auto&& value : items) {
      if constexpr (unordered) starts.push_back(archive.wire_.output.size());
      element<Items>(archive, value, index++);
    }
    if (unordered && archive.wire_.sorts_unordered) archive.wire_.sort_items(starts);
  }

  template <class Items>
  static auto blank_element() {
    if constexpr (is_map<Items>) {
      return std::pair<typename Items::key_type, typename Items::mapped_type>{};
    } else {
      return typename Items::value_type{};
    }
  }

  template <class Items>
  static void load_items(Archive& archive, Items& items, std::size_t count) {
    items.clear();
    for (std::size_t at = 0; at != count && !archive.wire_.failed(); ++at) {
      auto loaded = blank_element<Items>();
      element<Items>(archive, loaded, at);
      items.insert(items.end(), std::move(loaded));
    }
    if (items.size() != count) archive.refuse("a set or map holds the same key twice");
  }
};

/// Calls Values::unless_blank() for each name and value.
template <class Name, class T, class... Rest>
[[gnu::always_inline]] inline void sync_unless_blank(Archive& archive, const Name& name, T& value, Rest&... rest) {
  Values::unless_blank(archive, name, value);
  if constexpr (sizeof...(Rest) > 0) sync_unless_blank(archive, rest...);
}

}  // namespace tickweave::detail

template <class T>
void tickweave::Archive::sync_value(T& value) {
  detail::Values::any(*this, value);
}
