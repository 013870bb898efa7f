#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tickweave/core/error_categories.hpp>
#include <tickweave/core/result.hpp>
#include <tuple>
#include <variant>
#include <vector>

namespace tickweave {

/// Binary data.
using Bytes = std::string;

/// Saves or loads values, so that one `sync` function per type does both:
///
///     struct Hero {
///       static constexpr int version = 2;  // 1 if there is none
///       void sync(auto& archive) {
///         archive(name, health);
///         if (archive.version() >= 2) archive(mana);
///       }
///     };
///
/// A type that you cannot change gets a free `sync(Archive&, T&)` in its namespace. The bytes are the same on every
/// machine. After a failure, further reads give zeros, and error() keeps the first cause.
class Archive {
public:
  static constexpr int max_depth = 500;

  /// Appends to `output`.
  [[nodiscard]] static Archive saving_to(Bytes& output) { return Archive{&output, {}}; }
  [[nodiscard]] static Archive loading_from(std::string_view input) { return Archive{nullptr, input}; }

  template <class... T>
  void operator()(T&... values) {
    (sync_value(values), ...);
  }

  [[nodiscard]] bool loading() const { return output_ == nullptr; }

  /// The version of the type whose sync() is running: as saved when loading, and the current one when saving.
  [[nodiscard]] int version() const { return version_; }

  /// Reads a field that the type no longer has.
  template <class T>
  T dropped() {
    T value{};
    sync_value(value);
    return value;
  }

  /// Saving adds the categories of error codes to `categories`, and loading refuses a code whose category is not there.
  /// Without this, only the standard categories load, and an error of another keeps just its message.
  void use(ErrorCategories& categories) { categories_ = &categories; }

  /// Fails the load or save, as for a value that is out of range.
  void refuse(std::string cause);

  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

  /// The outcome. Input that was not read is a failure too.
  [[nodiscard]] Result<> finish();

private:
  Archive(Bytes* output, std::string_view input) : output_(output), input_(input) {}

  template <class T>
  static constexpr int version_of() {
    if constexpr (requires { typename std::integral_constant<int, T::version>; }) {
      static_assert(T::version >= 1 && T::version <= 255, "a version is from 1 to 255");
      return T::version;
    } else {
      return 1;
    }
  }

  template <class T>
  void sync_value(T& value) {
    if constexpr (std::is_const_v<T>) {
      static_assert(!std::is_const_v<T>, "A const value cannot be loaded. Is sync() const?");
    } else if constexpr (requires { value.sync(*this); }) {
      sync_versioned(version_of<T>(), [&] { value.sync(*this); });
    } else if constexpr (requires { sync(*this, value); }) {
      sync_versioned(version_of<T>(), [&] { sync(*this, value); });
    } else if constexpr (std::is_enum_v<T>) {
      sync_as<std::underlying_type_t<T>>(value);
    } else if constexpr (requires { sync_standard(value); }) {
      sync_standard(value);
    } else if constexpr (requires {
                           typename T::value_type;
                           value.begin();
                           value.size();
                           value.clear();
                         }) {
      sync_container(value);
    } else {
      static_assert(std::is_void_v<T>, "This type cannot be saved. Give it a member `void sync(auto& archive)`.");
    }
  }

  template <class Body>
  void sync_versioned(int current, Body body) {
    const int outer = version_;
    if (enter(current)) body();
    --depth_;
    version_ = outer;
  }

  template <class Stored, class T>
  void sync_as(T& value) {
    auto stored = static_cast<Stored>(value);
    sync_standard(stored);
    if (loading()) value = static_cast<T>(stored);
  }

  template <std::integral T>
  void sync_standard(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      const std::size_t choice = sync_choice(!loading() && value ? 1 : 0, 2);
      if (loading()) value = choice == 1;
    } else if (loading()) {
      const std::string_view bytes = take(sizeof(T));
      value = bytes.empty() ? T{} : static_cast<T>(join(bytes, std::make_index_sequence<sizeof(T)>{}));
    } else {
      put(static_cast<std::make_unsigned_t<T>>(value), std::make_index_sequence<sizeof(T)>{});
    }
  }

  template <std::size_t... I>
  static std::uint64_t join(std::string_view bytes, std::index_sequence<I...> /*places*/) {
    return ((std::uint64_t{static_cast<unsigned char>(bytes[I])} << (8 * I)) | ...);
  }

  template <std::size_t... I>
  void put(std::uint64_t bits, std::index_sequence<I...> /*places*/) {
    const std::array bytes{static_cast<char>(bits >> (8 * I))...};
    if constexpr (sizeof...(I) == 1) {
      output_->push_back(bytes[0]);
    } else {
      output_->append(bytes.data(), bytes.size());
    }
  }

  template <std::floating_point T>
    requires(sizeof(T) <= sizeof(std::uint64_t))
  void sync_standard(T& value) {
    using Bits = std::conditional_t<sizeof(T) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;
    // Compilers disagree on the sign and payload of NaN.
    auto bits = std::bit_cast<Bits>(
        value == value ? value : std::numeric_limits<T>::quiet_NaN());  // NOLINT(misc-redundant-expression)
    sync_standard(bits);
    if (loading()) value = std::bit_cast<T>(bits);
  }

  void sync_standard(std::string& text);

  // Every value takes at least a byte, so a count can be checked against the bytes that are left.
  void sync_standard(std::monostate& /*nothing*/) { sync_choice(0, 1); }

  template <class Rep, class Period>
  void sync_standard(std::chrono::duration<Rep, Period>& time) {
    std::conditional_t<std::is_integral_v<Rep>, std::int64_t, Rep> count = time.count();
    sync_standard(count);
    if (loading()) time = std::chrono::duration<Rep, Period>{static_cast<Rep>(count)};
  }

  template <class Clock, class Span>
  void sync_standard(std::chrono::time_point<Clock, Span>& time) {
    Span since_epoch = time.time_since_epoch();
    sync_standard(since_epoch);
    if (loading()) time = std::chrono::time_point<Clock, Span>{since_epoch};
  }

  template <class T, std::size_t N>
    requires(N > 0)
  void sync_standard(std::array<T, N>& items) {
    for (T& item : items) sync_value(item);
  }

  template <class T, std::size_t N>
  void sync_standard(T (&items)[N]) {  // NOLINT(*-avoid-c-arrays)
    for (T& item : items) sync_value(item);
  }

  template <std::size_t N>
  void sync_standard(std::bitset<N>& bits) {
    for (std::size_t at = 0; at != N; ++at) bits[at] = sync_choice(bits[at] ? 1 : 0, 2) == 1;
  }

  // A map's key is const, but it is only read here: loading goes through a pair of its own.
  template <class A, class B>
  void sync_standard(std::pair<A, B>& pair) {
    (*this)(const_cast<std::remove_const_t<A>&>(pair.first), pair.second);
  }

  template <class... T>
  void sync_standard(std::tuple<T...>& items) {
    if constexpr (sizeof...(T) == 0) sync_choice(0, 1);
    std::apply(*this, items);
  }

  template <class T>
  void sync_standard(std::optional<T>& maybe) {
    const bool present = sync_choice(maybe ? 1 : 0, 2) == 1;
    if (loading() && !present) maybe.reset();
    if (loading() && present) maybe.emplace();
    if (maybe) sync_value(*maybe);
  }

  void sync_standard(std::error_code& code);

  template <class T>
  void sync_standard(Result<T>& result) {
    enum Form : std::uint8_t { value, message, message_and_code, forms };
    const std::size_t form = sync_choice(result ? value : (result.error().code ? message_and_code : message), forms);
    if (loading()) result = form == value ? Result<T>{} : Result<T>{fail(std::string{})};
    if (form != value) sync_standard(result.error().message);
    if (form == message_and_code) {
      sync_standard(result.error().code);
      sync_as<std::uint64_t>(result.error().transferred);
    }
    if constexpr (!std::is_void_v<T>) {
      if (form == value) sync_value(*result);
    }
  }

  template <class T>
  void sync_standard(std::unique_ptr<T>& owned) {
    static_assert(!std::is_polymorphic_v<T> || std::is_final_v<T>, "Only the base would be saved. Use a std::variant.");
    const bool present = sync_choice(owned ? 1 : 0, 2) == 1;
    if (loading()) owned = present ? std::make_unique<T>() : nullptr;
    if (owned) sync_value(*owned);
  }

  template <class... T>
    requires(sizeof...(T) <= 256)
  void sync_standard(std::variant<T...>& choice) {
    const std::size_t index = sync_choice(choice.index(), sizeof...(T));
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((I == index ? sync_value(loading() ? choice.template emplace<I>() : std::get<I>(choice)) : void()), ...);
    }(std::index_sequence_for<T...>{});
  }

  template <class Container>
  void sync_container(Container& items) {
    const std::size_t count = sync_count(items.size());
    if (loading()) {
      load_items(items, count);
    } else if constexpr (requires { typename Container::hasher; }) {
      std::vector<std::size_t> starts;
      for (auto& item : items) {
        starts.push_back(output_->size());
        save_item<typename Container::value_type>(item);
      }
      sort_items(starts);
    } else {
      for (auto&& item : items) save_item<typename Container::value_type>(item);
    }
  }

  template <class Item>
  void save_item(const Item& item) {
    sync_value(const_cast<Item&>(item));
  }

  template <class Container>
  void load_items(Container& items, std::size_t count) {
    items.clear();
    for (std::size_t at = 0; at != count && !error_; ++at) {
      if constexpr (requires { typename Container::mapped_type; }) {
        items.insert(items.end(), dropped<std::pair<typename Container::key_type, typename Container::mapped_type>>());
      } else {
        items.insert(items.end(), dropped<typename Container::value_type>());
      }
    }
    if (!error_ && items.size() != count) refuse("a set or map holds the same key twice");
  }

  /// Syncs a type's version. False if its fields should not be synced.
  bool enter(int current);
  std::size_t sync_choice(std::size_t choice, std::size_t choices);
  std::size_t sync_count(std::size_t count);

  /// The next `count` bytes, or none if the input is shorter.
  std::string_view take(std::size_t count) {
    if (count > input_.size()) [[unlikely]]
      return ran_out();
    const std::string_view taken = input_.substr(0, count);
    input_.remove_prefix(count);
    return taken;
  }

  std::string_view ran_out();

  /// Puts the items that were just written, which begin at `starts`, in the order of their bytes.
  void sort_items(const std::vector<std::size_t>& starts);

  Bytes* output_;
  std::string_view input_;
  ErrorCategories* categories_ = nullptr;
  int version_ = 1;
  int depth_ = 0;
  std::optional<Error> error_;
};

/// Throws Misuse if the value nests too deeply, is too large, or its sync() refuses it.
template <class T>
void append_bytes(Bytes& bytes, const T& value) {
  Archive archive = Archive::saving_to(bytes);
  archive(const_cast<T&>(value));
  if (const std::optional<Error>& error = archive.error()) throw Misuse{"cannot save: " + error->message};
}

/// The same, into bytes of its own.
template <class T>
[[nodiscard]] Bytes to_bytes(const T& value) {
  Bytes bytes;
  append_bytes(bytes, value);
  return bytes;
}

/// Loads over `value`, so that the members which its sync() leaves out keep what they have there.
template <class T>
[[nodiscard]] Result<T> from_bytes(std::string_view bytes, T value = T()) {
  Archive archive = Archive::loading_from(bytes);
  archive(value);
  if (Result<> finished = archive.finish(); !finished) return fail(std::move(finished.error()));
  return value;
}

}  // namespace tickweave
