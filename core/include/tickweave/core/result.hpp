#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <tickweave/core/compiler.hpp>
#include <tl/expected.hpp>
#include <utility>

namespace tickweave {

/// An expected failure, such as a missing file.
struct Error {
  Error(std::string text, std::error_code cause = {}) : message(std::move(text)), code(cause) {}

  std::string message;          ///< Names the thing that failed and the cause.
  std::error_code code;         ///< Set when the system or Asio reported the failure.
  std::size_t transferred = 0;  ///< The bytes that a read or a write had moved before it failed.
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// Converts to any failed Result.
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>{std::move(error)}; }

[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) { return fail(Error{std::move(message)}); }

/// The same failure, with `subject: ` before its message.
[[nodiscard]] inline tl::unexpected<Error> fail(std::string_view subject, const Error& cause) {
  Error named = cause;
  named.message.insert(0, std::string{subject} + ": ");
  return fail(std::move(named));
}

/// `result`, with `subject: ` before its message if it failed.
template <class T>
[[nodiscard]] Result<T> naming(std::string_view subject, Result<T> result) {
  if (!result) return fail(subject, result.error());
  return result;
}

/// Writes the error to stderr as one printable line, and returns 1 for use as an exit status.
int report(const Error& error);

/// Thrown, in every build type, when a program breaks a rule of the API.
class Misuse : public std::logic_error {
public:
  using std::logic_error::logic_error;
};

}  // namespace tickweave
