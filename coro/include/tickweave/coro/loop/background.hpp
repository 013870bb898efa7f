#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <tickweave/core/result.hpp>
#include <tickweave/coro/clock.hpp>

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace tickweave::detail {

/// Work for another thread. Only run() is called there, and it is destroyed on the loop's thread.
class BackgroundWork {
public:
  virtual ~BackgroundWork() = default;
  virtual void run() noexcept = 0;

  std::stop_source stop;
  Wait* waiter = nullptr;  // Null once cancelled.
};

class Workers {
public:
  virtual ~Workers() = default;
  virtual void start(std::shared_ptr<BackgroundWork> work) = 0;
};

template <class T>
struct AsResult {
  using type = Result<T>;
};

template <class T>
struct AsResult<Result<T>> {
  using type = Result<T>;
};

template <class Work, class... Args>
class BackgroundCall {
public:
  explicit BackgroundCall(Work work, Args... args) : work_(std::move(work)), args_(std::move(args)...) {}

  auto operator()(const std::stop_token& stop) {
    return std::apply(
        [&](Args&... args) {
          if constexpr (std::is_invocable_v<Work&, std::stop_token, Args...>) {
            return std::invoke(work_, stop, std::move(args)...);
          } else {
            return std::invoke(work_, std::move(args)...);
          }
        },
        args_);
  }

private:
  Work work_;
  std::tuple<Args...> args_;
};

template <class Call>
class BackgroundWait final : public Wait {
  using Returned = std::invoke_result_t<Call&, std::stop_token>;
  using Value = typename AsResult<Returned>::type;

  struct State final : BackgroundWork {
    explicit State(Call work) : call(std::move(work)) {}

    void run() noexcept override {
      try {
        if constexpr (std::is_void_v<Returned>) {
          call(stop.get_token());
          value.emplace();
        } else {
          value.emplace(call(stop.get_token()));
        }
      } catch (...) {
        value.emplace(fail(current_error()));
      }
    }

    Call call;
    std::optional<Value> value;
  };

public:
  BackgroundWait(Workers* workers, Call call) : workers_(workers), state_(std::make_shared<State>(std::move(call))) {}
  ~BackgroundWait() override {
    state_->waiter = nullptr;
    state_->stop.request_stop();
  }

  void start() {
    Clock{clock()}.announce_outside_wait();
    state_->waiter = this;
    workers_->start(state_);
  }

  Value result() { return std::move(*state_->value); }
  [[nodiscard]] std::string describe() const override { return "background work"; }

private:
  Workers* workers_;
  std::shared_ptr<State> state_;
};

}  // namespace tickweave::detail
