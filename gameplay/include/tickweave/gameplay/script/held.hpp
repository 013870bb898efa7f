#pragma once

#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>
#include <tickweave/gameplay/script/services.hpp>

namespace tickweave {

namespace detail {

/// Of the whole scheduler, and of the Input among `services` if there is one.
[[nodiscard]] Holds holds_now(const Runtime& runtime, const Services& services);

/// Tells a runner of the pauses and modal contexts that were taken between its construction and count().
class HoldsTaken {
public:
  HoldsTaken(Mind& mind, const Services& services) : mind_(&mind), before_(holds_now(*mind.runtime, services)) {}
  HoldsTaken(const HoldsTaken&) = delete;
  HoldsTaken& operator=(const HoldsTaken&) = delete;
  ~HoldsTaken();

  void count(const Services& services);

private:
  Mind* mind_;
  Holds before_;
  Holds taken_;
};

}  // namespace detail

/// A local of a behaviour that only shows or holds something, and that a load builds again. See Self::hold().
template <class T>
class [[nodiscard("it lets go when it is destroyed")]] Held {
public:
  template <class Make>
  Held(detail::Mind& mind, const Services& services, const Make& make)
      : holds_(mind, services), value_(mind.guarded(make)) {
    holds_.count(services);
  }

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

private:
  detail::HoldsTaken holds_;
  T value_;
};

}  // namespace tickweave
