#pragma once

#include <functional>
#include <memory>
#include <tickweave/core/finally.hpp>
#include <vector>

namespace tickweave::detail {

/// Functions that each stay in the list for as long as the handle from add() lives.
template <class Signature>
class Hooks {
public:
  using Function = std::function<Signature>;

  [[nodiscard]] std::shared_ptr<const void> add(Function function) {
    if (visits_ == 0) std::erase_if(hooks_, [](const auto& hook) { return hook.expired(); });
    const auto kept = std::make_shared<const Function>(std::move(function));
    hooks_.push_back(kept);
    return kept;
  }

  /// Calls `visit` with each, in the order they were added. That may add and remove others.
  template <class Visit>
  void each(const Visit& visit) const {
    ++visits_;
    const Finally ended{[this] { --visits_; }};
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow
    for (std::size_t at = 0; at < hooks_.size(); ++at) {
      if (const auto hook = hooks_[at].lock()) visit(*hook);
    }
  }

  void call() const
    requires std::is_invocable_v<Function>
  {
    each([](const Function& hook) { hook(); });
  }

private:
  std::vector<std::weak_ptr<const Function>> hooks_;
  mutable int visits_ = 0;  // Under way. Meanwhile no entry may move.
};

}  // namespace tickweave::detail
