#include <tickweave/coro/loop/asio.hpp>
// clang-format off
#include <asio/post.hpp>
// clang-format on

namespace tickweave::detail {

Error current_error() {
  try {
    throw;
  } catch (const std::system_error& error) {
    return {error.what(), error.code()};
  } catch (...) {
    return {message_of(std::current_exception())};
  }
}

void flush(asio::io_context& context) noexcept {
  // Asio queues the sockets that it finds ready behind this marker.
  const auto reached = std::make_shared<bool>(false);
  asio::post(context, [reached] { *reached = true; });
  while (!*reached && context.poll_one() > 0) {
  }
}

void AsioState::finish() {
  under_way = false;
  if (waiter != nullptr) waiter->wake();
}

void AsioState::abandon() noexcept {
  waiter = nullptr;
  // If the I/O object has been destroyed, its operation is queued as aborted, and cancelling would touch the object.
  if (under_way) flush(*token.context);
  if (!under_way) return;
  cancel.emit(asio::cancellation_type::terminal);
  flush(*token.context);
}

}  // namespace tickweave::detail
