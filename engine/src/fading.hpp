#pragma once

#include <memory>
#include <tickweave/coro/tween.hpp>

namespace tickweave::detail {

/// A fade's target. Only the fade that began last changes the amount. An earlier one just lets its time pass.
class Fading {
public:
  /// `fades` counts those that have begun on `amount`. `owner` keeps both alive.
  Fading(std::shared_ptr<const void> owner, float& amount, std::uint64_t& fades)
      : owner_(std::move(owner)), amount_(&amount), fades_(&fades) {}

  float start() {
    number_ = ++*fades_;
    return *amount_;
  }

  void set(float amount) const {
    if (number_ == *fades_) *amount_ = amount;
  }

private:
  std::shared_ptr<const void> owner_;
  float* amount_;
  std::uint64_t* fades_;
  std::uint64_t number_ = 0;
};

}  // namespace tickweave::detail
