#include <tickweave/coro/loop/asio.hpp>
// clang-format off
#include <asio/error.hpp>
#include <asio/post.hpp>
// clang-format on

namespace tickweave::detail {

void add_asio_categories(ErrorCategories& categories) {
  categories.add(asio::error::get_system_category());
  categories.add(asio::error::get_misc_category());
  categories.add(asio::error::get_netdb_category());
  categories.add(asio::error::get_addrinfo_category());
}

// Runs the handlers that are queued now, and no I/O that became possible since: Asio queues that behind the marker.
void AsioState::flush() noexcept {
  const auto reached = std::make_shared<bool>(false);
  asio::post(*token.context, [reached] { *reached = true; });
  for (bool more = true; more && !*reached;) {
    try {
      more = token.context->poll_one() > 0;
    } catch (...) {
      runtime_->postpone_error();
    }
  }
}

bool AsioState::begin(Wait& wait, Runtime& runtime) {
  // Past this many, tasks go through the queue of woken waits, whose limit keeps a busy socket from holding up the
  // tick.
  constexpr int most_immediate = 64;
  runtime_ = runtime;
  under_way_ = true;
  // What Asio could do at once must reach the task at once, or a race could end with it consumed and unseen.
  flush();
  ImmediateCompletions& immediate = *token.immediate;
  if (immediate.tick != runtime.ticks) immediate = {.tick = runtime.ticks};
  if (under_way_) {
    waiter_ = &wait;
  } else if (++immediate.count > most_immediate) {
    wait.wake();
  } else {
    return true;
  }
  return false;
}

void AsioState::finish() {
  under_way_ = false;
  if (waiter_ != nullptr) waiter_->wake();
}

void AsioState::abandon() noexcept {
  waiter_ = nullptr;
  // If the I/O object has been destroyed, its operation is queued as aborted, and cancelling would touch the object.
  if (under_way_) flush();
  if (under_way_) {
    cancel.emit(asio::cancellation_type::terminal);
    flush();
  }
  runtime_ = {};
}

}  // namespace tickweave::detail
