// The floor: an array of coroutine handles, each resumed once per tick, with no cancelling, errors or inspection.

#include <coroutine>

#include "scheduling.hpp"

namespace bench {
namespace {

struct Bare {
  struct promise_type {
    Bare get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    static std::suspend_never initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };

  std::coroutine_handle<> handle;
};

Bare ticker(std::int64_t& count) {
  for (;; ++count) co_await std::suspend_always{};
}

class BareLoop final : public Contestant {
public:
  explicit BareLoop(int tasks) : handles_(static_cast<std::size_t>(tasks)) {
    for (auto& handle : handles_) handle = ticker(count_).handle;
  }
  BareLoop(const BareLoop&) = delete;
  BareLoop& operator=(const BareLoop&) = delete;
  ~BareLoop() override {
    for (const auto handle : handles_) handle.destroy();
  }

  void step() override {
    for (const auto handle : handles_) handle.resume();
  }

  [[nodiscard]] std::int64_t operations() const override { return count_; }

private:
  std::int64_t count_ = 0;
  std::vector<std::coroutine_handle<>> handles_;
};

}  // namespace

std::unique_ptr<Contestant> on_bare_handles(const Cast& cast) { return std::make_unique<BareLoop>(cast.ticking); }

}  // namespace bench
