#pragma once

#include <cstdint>

namespace tickweave {

class Wait;
class WaitQueue;

namespace detail {
class ClockState;
class Frame;
class Group;
class Runtime;
class TaskLink;
class TimerWheel;

/// What a wait reports to: a Frame or a Group.
struct Parent {};

/// Where a Link is: in a WaitQueue or, if it is a Frame, behind a Wait.
struct LinkPlace {};

/// What a WaitQueue holds: a Wait, or a Frame that awaits a tick or a delay and so needs no Wait.
class Link {
public:
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  [[nodiscard]] bool queued() const { return place_ != nullptr; }
  [[nodiscard]] bool in(const LinkPlace& place) const { return place_ == &place; }

private:
  friend Wait;
  friend WaitQueue;
  friend Frame;
  friend Group;
  friend Runtime;
  friend TaskLink;
  friend TimerWheel;

  enum class Role : std::uint8_t { frame, leaf, task, group };

  explicit Link(Role role) : role_(role) {}

  [[nodiscard]] WaitQueue& queue() const;

  LinkPlace* place_ = nullptr;
  std::uint32_t index_ = 0;
  Role role_ : 2;
  std::uint32_t grouped_ : 1 = 0;
  std::uint32_t failed_ : 1 = 0;
  std::uint32_t done_ : 1 = 0;       // Kept only for the branches of a group.
  std::uint32_t scoped_ : 1 = 0;     // A root whose Job is a ScopedJob.
  std::uint32_t borrowing_ : 1 = 0;  // A frame that is a BorrowingPromise.
  std::uint32_t dying_ : 1 = 0;      // A frame that is being destroyed.
  std::uint32_t due_ : 24 = 0;       // In a TimerWheel: its deadline, within its bucket's slice of time.
};

}  // namespace detail

}  // namespace tickweave
