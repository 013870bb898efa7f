#pragma once

#include <utility>

namespace tickweave {

/// Calls a function when it goes out of scope: on a return, on an exception, or when its task is cancelled.
/// If the function throws, the program ends, as for any destructor.
template <class Action>
class [[nodiscard("name it, or it acts at once")]] Finally {
public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

private:
  Action action_;
};

}  // namespace tickweave
