#include <tickweave/gameplay/simulation/detail/outside_result.hpp>

namespace tickweave::detail {
namespace {

// A std::system_error would add its code's text to a message that has it already.
class OutsideSystemError final : public std::system_error {
public:
  explicit OutsideSystemError(const Error& error) : std::system_error(error.code), message_(error.message) {}
  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

private:
  std::runtime_error message_;
};

}  // namespace

void refuse_outside_result(const Error& cause) {
  throw Misuse{"a recorded result does not fit this build: " + cause.message};
}

Task<Bytes> with_exception_encoded(Task<Bytes> wait, ErrorCategories& categories) {
  Result<Bytes> result;
  try {
    result = co_await wait;
  } catch (...) {
    result = fail(current_error());
  }
  co_return encode_outside(result, categories);
}

Bytes value_or_throw(std::string_view bytes, ErrorCategories& categories) {
  auto result = decode_outside<Result<Bytes>>(bytes, categories);
  if (result) return std::move(*result);
  if (result.error().code) throw OutsideSystemError{result.error()};
  throw std::runtime_error{result.error().message};
}

}  // namespace tickweave::detail
