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
bool AsioState::flush() noexcept {
  if (token.context->stopped()) token.context->restart();
  const auto reached = std::make_shared<bool>(false);
  asio::post(*token.context, [reached] { *reached = true; });
  int ran = 0;
  for (bool more = true; more && !*reached; ++ran) {
    try {
      more = token.context->poll_one() > 0;
    } catch (...) {
      runtime_->postpone_error();
    }
  }
  return ran > 1;
}

bool AsioState::begin(Wait& wait, Runtime& runtime) {
  // Past this many, tasks go through the queue of woken waits, whose limit keeps a busy socket from holding up the
  // tick.
  constexpr int most_immediate = 64;
  runtime_ = runtime;
  under_way_ = true;
  // What Asio could do at once must reach the task at once, or a race could end with it consumed and unseen.
  flush();
  if (under_way_ && role_ == AsioRole::readiness) flush();  // The first only asked the system which sockets are ready.
  if (under_way_) {
    waiter_ = &wait;
    return false;
  }
  if (role_ == AsioRole::read_when_ready || ++token.turns->immediate <= most_immediate) return true;
  wait.wake();
  return false;
}

void AsioState::finish(bool did_something) {
  under_way_ = false;
  did_something_ = did_something;
  if (waiter_ == nullptr) return;
  // A read inside recorded() must not happen in mid-tick, or a timeout could come between it and its caller.
  if (role_ == AsioRole::readiness && !runtime_->between_ticks()) {
    token.turns->ready.push(*waiter_);
  } else {
    waiter_->wake();
  }
}

bool AsioState::withdraw() noexcept {
  // A cancellation can pass through several handlers, as that of a co_spawn does. Other traffic must not keep this
  // going.
  constexpr int most_rounds = 64;
  waiter_ = nullptr;
  // If the I/O object has been destroyed, its operation is queued as aborted, and cancelling would touch the object.
  if (under_way_) flush();
  if (under_way_) cancel.emit(asio::cancellation_type::terminal);
  for (int round = 0; under_way_ && round < most_rounds && flush();) ++round;
  return did_something_;
}

void AsioState::abandon(bool result_taken) noexcept {
  if (withdraw() && only_result_tells && !result_taken) {
    report(
        {"a read or write of a fixed buffer was cancelled half way, and the count of its bytes is lost. Use an "
         "asio::dynamic_buffer that outlives the task, or put a tw::timeout around the operation itself"});
  }
  runtime_ = {};
}

}  // namespace tickweave::detail
