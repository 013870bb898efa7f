#pragma once

// Makes Loop::use_task() a completion token:
//
//     tw::Result<std::size_t> got = co_await socket.async_read_some(asio::buffer(data), loop.use_task());
//
// The operation starts when it is awaited. Its error_code or exception becomes the Result's error; its other values
// become nothing, one value, or a tuple. Cancelling the task cancels the operation and lets Asio unwind it before any
// local is destroyed, so sockets and buffers can be ordinary locals.

#include <utility>  // Asio 1.22 uses std::exchange without including it.
// clang-format off
#include <asio/async_result.hpp>
#include <asio/bind_cancellation_slot.hpp>
#include <asio/bind_executor.hpp>
#include <asio/buffer.hpp>
#include <asio/cancellation_signal.hpp>
#include <asio/error.hpp>
#include <asio/io_context.hpp>
// clang-format on
#include <tickweave/coro/loop/loop.hpp>

namespace tickweave::detail {

enum class AsioRole : std::uint8_t {
  plain,
  readiness,        // It waits until a socket can be read, and takes nothing.
  read_when_ready,  // It then reads, so its task must go on at once.
};

/// Shared by a wait and Asio's handler, either of which may go first.
class AsioState {
public:
  AsioState(UseTask use, AsioRole role) : token(std::move(use)), role_(role) {}
  virtual ~AsioState() = default;

  /// Called once it is launched. True if it is complete, and its task may go on at once.
  bool begin(Wait& wait, Runtime& runtime);

  /// `did_something` says that the world is not as it was: bytes were moved, say, or a stream's end was seen.
  void finish(bool did_something);

  /// Makes Asio give the operation up, if it is under way. True if it had done something that its task has not heard
  /// of.
  bool withdraw() noexcept;

  /// Its wait is gone.
  void abandon(bool result_taken) noexcept;

  UseTask token;
  asio::cancellation_signal cancel;
  bool only_result_tells = false;  // How many bytes it has moved.

private:
  /// False if there was nothing to run.
  bool flush() noexcept;

  AsioRole role_;
  Ref<Runtime> runtime_;  // Only while its wait lives.
  Wait* waiter_ = nullptr;
  bool under_way_ = false;
  bool did_something_ = false;
};

template <class... Values>
auto success(Values... values) {
  if constexpr (sizeof...(Values) == 0) {
    return Result<>{};
  } else if constexpr (sizeof...(Values) == 1) {
    return tl::expected<Values..., Error>{std::move(values)...};
  } else {
    return Result<std::tuple<Values...>>{std::tuple<Values...>{std::move(values)...}};
  }
}

template <class... Values>
auto to_result(Values... values) {
  return success(std::move(values)...);
}

template <class... Values>
auto to_result(std::error_code code, Values... values) -> decltype(success(std::move(values)...)) {
  if (!code) return success(std::move(values)...);
  Error error{code.message(), code};
  if constexpr (std::is_same_v<std::tuple<Values...>, std::tuple<std::size_t>>) error.transferred = (values, ...);
  return fail(std::move(error));
}

template <class... Values>
auto to_result(std::exception_ptr error, Values... values) -> decltype(success(std::move(values)...)) {
  try {
    if (error) std::rethrow_exception(std::move(error));
  } catch (...) {
    return fail(current_error());
  }
  return success(std::move(values)...);
}

template <class Value>
class AsioOperation : public AsioState {
public:
  using AsioState::AsioState;
  virtual void launch(std::shared_ptr<AsioOperation> self) = 0;

  std::optional<Value> value;
};

template <class Value>
class AsioWait final : public Wait {
public:
  explicit AsioWait(std::unique_ptr<AsioOperation<Value>> operation) : operation_(std::move(operation)) {
    if (!operation_) throw Misuse{"this Asio operation was already awaited"};
  }
  ~AsioWait() override { operation_->abandon(result_taken_); }

  bool start() {
    Clock{clock()}.announce_outside_wait();
    operation_->launch(operation_);

    return operation_->begin(*this, *clock().runtime);
  }

  /// See GroupWait: one that has done something wins its race, so that its task hears of it.
  bool withdraw() noexcept {
    const bool did_something = operation_->withdraw();
    WaitQueue::remove(*this);
    return did_something;
  }

  Value result() {
    result_taken_ = true;
    return std::move(*operation_->value);
  }

  [[nodiscard]] std::string describe() const override { return "an Asio operation"; }

private:
  std::shared_ptr<AsioOperation<Value>> operation_;
  bool result_taken_ = false;
};

/// Asio says which operation it is about to start only through the type of the function that starts it.
template <class Initiation>
consteval bool is_named(std::string_view part) {
  return type_name<Initiation>().find(part) != std::string_view::npos;
}

template <class Value, class Initiation, class... Args>
class BoundOperation final : public AsioOperation<Value> {
public:
  BoundOperation(UseTask use, AsioRole role, Initiation initiation, Args... args)
      : AsioOperation<Value>(std::move(use), role), initiation_(std::move(initiation)), args_(std::move(args)...) {
    this->only_result_tells = (is_named<Initiation>("initiate_async_read") || is_named<Initiation>("async_write")) &&
                              !is_named<Initiation>("_dynbuf") && !is_named<Initiation>("_until");
  }

  void launch(std::shared_ptr<AsioOperation<Value>> self) override {
    auto handler = [self = std::move(self)](auto... results) {
      self->value.emplace(to_result(std::move(results)...));
      const Value& value = *self->value;
      const bool moved_bytes = value || value.error().transferred > 0;
      if (!moved_bytes) self->only_result_tells = false;
      self->finish(moved_bytes || value.error().code != asio::error::operation_aborted);
    };
    auto bound = asio::bind_cancellation_slot(this->cancel.slot(),
                                              asio::bind_executor(*this->token.context, std::move(handler)));
    std::apply([&](Args&... args) { std::move(initiation_)(std::move(bound), std::move(args)...); }, args_);
  }

private:
  Initiation initiation_;
  std::tuple<Args...> args_;
};

template <class Value, class Initiation, class... Args>
auto asio_wait(UseTask token, AsioRole role, Initiation initiation, Args... args) {
  using Operation = BoundOperation<Value, Initiation, Args...>;
  return Pending<AsioWait<Value>, std::unique_ptr<AsioOperation<Value>>>{
      std::make_unique<Operation>(std::move(token), role, std::move(initiation), std::move(args)...)};
}

/// async_read_some, async_receive and async_receive_from on a socket. Their first argument is their buffers.
template <class Initiation>
concept SocketReceive =
    is_named<Initiation>("_socket<") && (type_name<Initiation>().ends_with("initiate_async_receive") ||
                                         type_name<Initiation>().ends_with("initiate_async_receive_from"));

/// Asio reads whenever it finds data, though the task may be cancelled before its turn comes. So the wait is with no
/// buffer, and the data is taken only once the task is running. A peek would not do: Asio tells of a stream's end once.
template <class Value, class Initiation, class Buffers, class... Args>
Task<Value> receive(UseTask token, Initiation initiation, Buffers buffers, Args... args) {
  if (asio::buffer_size(buffers) > 0) {
    auto readable = asio_wait<Value>(token, AsioRole::readiness, initiation, asio::null_buffers{}, args...);
    Value ready = co_await readable;
    if (!ready) co_return ready;
  }
  auto read = asio_wait<Value>(token, AsioRole::read_when_ready, initiation, buffers, args...);
  co_return co_await read;
}

}  // namespace tickweave::detail

template <class... Results>
class asio::async_result<tickweave::UseTask, void(Results...)> {
  using Value = decltype(tickweave::detail::to_result(std::declval<std::decay_t<Results>>()...));

public:
  using return_type =
      tickweave::Pending<tickweave::detail::AsioWait<Value>, std::unique_ptr<tickweave::detail::AsioOperation<Value>>>;

  template <class Initiation, class... Args>
  static return_type initiate(Initiation initiation, tickweave::UseTask token, Args... args) {
    return tickweave::detail::asio_wait<Value>(std::move(token), tickweave::detail::AsioRole::plain,
                                               std::move(initiation), std::move(args)...);
  }

  template <tickweave::detail::SocketReceive Initiation, class... Args>
  static tickweave::Task<Value> initiate(Initiation initiation, tickweave::UseTask token, Args... args) {
    return tickweave::detail::receive<Value>(std::move(token), std::move(initiation), std::move(args)...);
  }
};
