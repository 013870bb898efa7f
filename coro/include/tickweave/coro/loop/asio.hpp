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
#include <asio/cancellation_signal.hpp>
#include <asio/io_context.hpp>
// clang-format on
#include <tickweave/coro/loop/loop.hpp>

namespace tickweave::detail {

/// Shared by a wait and Asio's handler, either of which may go first.
class AsioState {
public:
  explicit AsioState(UseTask use) : token(std::move(use)) {}
  virtual ~AsioState() = default;

  /// Called once it is launched. True if it is complete, and its task may go on at once.
  bool begin(Wait& wait, Runtime& runtime);
  void finish();

  /// Makes Asio give the operation up, if it is under way.
  void abandon() noexcept;

  UseTask token;
  asio::cancellation_signal cancel;

private:
  void flush() noexcept;

  Ref<Runtime> runtime_;  // Only while its wait lives.
  Wait* waiter_ = nullptr;
  bool under_way_ = false;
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
  if (code) return fail(Error{code.message(), code});
  return success(std::move(values)...);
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
  ~AsioWait() override { operation_->abandon(); }

  bool start() {
    Clock{clock()}.announce_outside_wait();
    operation_->launch(operation_);

    return operation_->begin(*this, *clock().runtime);
  }

  Value result() { return std::move(*operation_->value); }
  [[nodiscard]] std::string describe() const override { return "an Asio operation"; }

private:
  std::shared_ptr<AsioOperation<Value>> operation_;
};

template <class Value, class Initiation, class... Args>
class BoundOperation final : public AsioOperation<Value> {
public:
  BoundOperation(UseTask use, Initiation initiation, Args... args)
      : AsioOperation<Value>(std::move(use)), initiation_(std::move(initiation)), args_(std::move(args)...) {}

  void launch(std::shared_ptr<AsioOperation<Value>> self) override {
    auto handler = [self = std::move(self)](auto... results) {
      self->value.emplace(to_result(std::move(results)...));
      self->finish();
    };
    auto bound = asio::bind_cancellation_slot(this->cancel.slot(),
                                              asio::bind_executor(*this->token.context, std::move(handler)));
    std::apply([&](Args&... args) { std::move(initiation_)(std::move(bound), std::move(args)...); }, args_);
  }

private:
  Initiation initiation_;
  std::tuple<Args...> args_;
};

}  // namespace tickweave::detail

template <class... Results>
class asio::async_result<tickweave::UseTask, void(Results...)> {
  using Value = decltype(tickweave::detail::to_result(std::declval<std::decay_t<Results>>()...));

public:
  using return_type =
      tickweave::Pending<tickweave::detail::AsioWait<Value>, std::unique_ptr<tickweave::detail::AsioOperation<Value>>>;

  template <class Initiation, class... Args>
  static return_type initiate(Initiation initiation, tickweave::UseTask token, Args... args) {
    using Operation = tickweave::detail::BoundOperation<Value, Initiation, Args...>;
    return return_type{std::make_unique<Operation>(std::move(token), std::move(initiation), std::move(args)...)};
  }
};
