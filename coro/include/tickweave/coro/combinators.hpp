#pragma once

#include <optional>
#include <tickweave/coro/detail/group_wait.hpp>
#include <tickweave/coro/time_waits.hpp>
#include <variant>

namespace tickweave {

/// The result of a race over a range.
template <class T>
struct Winner {
  std::size_t index;
  T value;
};

namespace detail {

template <class... Ws>
class RaceWait : public GroupWait<Needs::one, FixedBranches<Ws...>> {
public:
  using GroupWait<Needs::one, FixedBranches<Ws...>>::GroupWait;
  using Value = std::variant<OrUnit<WaitResult<Ws>>...>;

  Value result() { return result_from<0>(); }

private:
  template <std::size_t I>
  Value result_from() {
    if constexpr (I + 1 < sizeof...(Ws)) {
      if (this->tally_ != I) return result_from<I + 1>();
    }
    return Value{std::in_place_index<I>, value_of(std::get<I>(this->branches_.items).wait)};
  }
};

template <class... Ws>
class AllWait final : public GroupWait<Needs::all, FixedBranches<Ws...>> {
public:
  using GroupWait<Needs::all, FixedBranches<Ws...>>::GroupWait;
  using Value = std::tuple<OrUnit<WaitResult<Ws>>...>;

  Value result() {
    return std::apply([](auto&... items) { return Value{value_of(items.wait)...}; }, this->branches_.items);
  }
};

template <class W>
class RangeRaceWait final : public GroupWait<Needs::one, RangeBranches<W>> {
public:
  using GroupWait<Needs::one, RangeBranches<W>>::GroupWait;

  Winner<OrUnit<WaitResult<W>>> result() {
    if (this->branches_.size() == 0) throw Misuse{"a race over an empty range has no winner"};
    return {this->tally_, value_of(this->branches_.items[this->tally_].wait)};
  }
};

template <class W>
class RangeAllWait final : public GroupWait<Needs::all, RangeBranches<W>> {
public:
  using GroupWait<Needs::all, RangeBranches<W>>::GroupWait;

  std::vector<OrUnit<WaitResult<W>>> result() {
    std::vector<OrUnit<WaitResult<W>>> values;
    values.reserve(this->branches_.size());
    for (auto& item : this->branches_.items) values.push_back(value_of(item.wait));
    return values;
  }
};

template <class W>
class TimeoutWait final : public GroupWait<Needs::one, FixedBranches<W, DelayWait>> {
public:
  using GroupWait<Needs::one, FixedBranches<W, DelayWait>>::GroupWait;

  std::optional<OrUnit<WaitResult<W>>> result() {
    if (this->tally_ != 0) return std::nullopt;
    return std::make_optional(value_of(std::get<0>(this->branches_.items).wait));
  }

  [[nodiscard]] std::string describe() const override { return "timeout"; }
};

template <class Range>
using ElementOf = std::remove_cvref_t<decltype(*std::begin(std::declval<std::decay_t<Range>&>()))>;

/// A vector that says truthfully whether it can be copied, which std::vector does not.
template <class A>
class AwaitableList : public std::vector<A> {
public:
  template <class Range>
  AwaitableList(std::in_place_t /*tag*/, Range range) {
    for (auto&& awaitable : range) this->push_back(std::move(awaitable));
  }
  AwaitableList(AwaitableList&& other) noexcept = default;
  AwaitableList(const AwaitableList&)
    requires std::is_copy_constructible_v<A>
  = default;
};

}  // namespace detail

/// Starts each in order and gives a variant whose index() is the first to finish. The others are destroyed before the
/// awaiter goes on, and have consumed nothing. If one is complete at once, those after it never start.
template <Awaitable First, Awaitable... Rest>
auto race(First first, Rest... rest) {
  return make_wait<detail::RaceWait<detail::WaitOf<First>, detail::WaitOf<Rest>...>>(std::move(first),
                                                                                     std::move(rest)...);
}

/// Starts each in order and gives a tuple of their results. If one throws, the others are cancelled first.
template <Awaitable... As>
auto all(As... awaitables) {
  return make_wait<detail::AllWait<detail::WaitOf<As>...>>(std::move(awaitables)...);
}

/// Gives a Winner. Awaiting it throws Misuse if the range is empty.
template <class Range>
  requires Awaitable<detail::ElementOf<Range>>
auto race(Range&& range) {
  using A = detail::ElementOf<Range>;
  return make_wait<detail::RangeRaceWait<detail::WaitOf<A>>>(
      detail::AwaitableList<A>{std::in_place, std::forward<Range>(range)});
}

/// Gives a vector of the results, in the order of the range.
template <class Range>
  requires Awaitable<detail::ElementOf<Range>>
auto all(Range&& range) {
  using A = detail::ElementOf<Range>;
  return make_wait<detail::RangeAllWait<detail::WaitOf<A>>>(
      detail::AwaitableList<A>{std::in_place, std::forward<Range>(range)});
}

/// Gives an optional of the result, which is empty if `limit` passed first.
template <Awaitable A>
auto timeout(A awaitable, AnyDuration limit) {
  return make_wait<detail::TimeoutWait<detail::WaitOf<A>>>(std::move(awaitable), delay(limit));
}

}  // namespace tickweave
