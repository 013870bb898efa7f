#pragma once

// A result from outside reaches the game as bytes, live or replayed, so that both see the very same value.

#include <tickweave/core/archive.hpp>
#include <tickweave/coro/task.hpp>

namespace tickweave::detail {

template <class T>
[[nodiscard]] Bytes encode_outside(const T& value, ErrorCategories& categories) {
  Bytes bytes;
  Archive archive = Archive::saving_to(bytes);
  archive.use(categories);
  archive(const_cast<T&>(value));
  if (const Result<> written = archive.finish(); !written) throw Misuse{"cannot save: " + written.error().message};
  return bytes;
}

[[noreturn]] void refuse_outside_result(const Error& cause);

template <class T>
[[nodiscard]] T decode_outside(std::string_view bytes, ErrorCategories& categories) {
  T value{};
  Archive archive = Archive::loading_from(bytes);
  archive.use(categories);
  archive(value);
  if (const Result<> read = archive.finish(); !read) refuse_outside_result(read.error());
  return value;
}

template <Awaitable A>
Task<Bytes> encoded_result_of(A wait, ErrorCategories& categories) {
  if constexpr (std::is_void_v<ResultOf<A>>) {
    co_await std::move(wait);
    co_return Bytes{};
  } else {
    const ResultOf<A> result = co_await std::move(wait);
    co_return encode_outside(result, categories);
  }
}

/// Gives the bytes of a Result<Bytes>: what `wait` gave, or what it threw.
Task<Bytes> with_exception_encoded(Task<Bytes> wait, ErrorCategories& categories);

/// Gives back what that wait gave, or throws a std::runtime_error: a std::system_error, if that is what it threw.
[[nodiscard]] Bytes value_or_throw(std::string_view bytes, ErrorCategories& categories);

template <class Read>
Task<std::invoke_result_t<Read&>> called(Read read) {
  co_return read();
}

}  // namespace tickweave::detail
