// Running, finishing and destroying task trees. The phases of a tick are in tick.cpp.

#include <cstdlib>
#include <tickweave/coro/scope.hpp>

namespace tickweave {

void Wait::wake() {
  if (done_) return;
  WaitQueue::remove(*this);
  frame().runtime().add_woken(*this);
}

namespace detail {

void refuse_spent_task() { throw Misuse{"this task is spent: it was already awaited, spawned or moved from"}; }

void end_for_throwing_destructor(std::source_location task) {
  report(
      {"a destructor threw while task " + TaskSite{task}.text() + " was being cancelled: " + current_error().message});
  std::abort();
}

std::string TaskLink::describe() const { return child != nullptr ? TaskSite{child->site}.name : "a finished task"; }

void TaskLink::destroy_child() noexcept {
  if (holds_frames(child->wait())) {
    unwind();
  } else {
    std::exchange(child, nullptr)->destroy();
  }
}

// A walk of the tree that needs no stack, since every wait knows its parent and every group counts its own branches:
//
//     link --> frame --> group --+--> link --> frame --> leaf     Down while there are frames below, then destroy the
//                                +--> link --> frame              frame on the way back up.
//
// Invariant: every frame below `at` that the walk has passed is destroyed.
void TaskLink::unwind() noexcept {
  Wait* at = this;
  for (Way way = Way::down;;) {
    Wait* const below = at->role_ == Role::group ? next_branch(static_cast<Group&>(*at), way)
                                                 : static_cast<TaskLink&>(*at).enter_or_destroy_child(way);
    if (below != nullptr) {
      at = below;
      way = Way::down;
    } else if (at != this) {
      at = at->grouped_ ? static_cast<Wait*>(&at->group()) : at->frame().awaiter;
      if (at == nullptr) at = this;  // A root has no awaiter, and this link stands in for one.
      way = Way::up;
    } else {
      return;
    }
  }
}

Wait* TaskLink::next_branch(Group& group, Way way) noexcept {
  if (way == Way::down) group.next_ = 0;
  while (group.next_ < group.branch_count()) {
    Wait* const branch = group.branch(group.next_++);
    if (!holds_frames(branch)) continue;
    group.adopt(*branch);  // It may never have started.
    return branch;
  }
  return nullptr;
}

Wait* TaskLink::enter_or_destroy_child(Way way) noexcept {
  if (child == nullptr) return nullptr;
  if (way == Way::down && holds_frames(child->wait())) return child->wait();
  std::exchange(child, nullptr)->destroy();
  return nullptr;
}

void JobTable::trim() {
  while (!slots_.empty() && (slots_.back() & 1U) != 0) slots_.pop_back();
  slots_.shrink_to_fit();
  first_free_ = no_job;
  for (JobId job = end(); job-- > 0;) {
    if ((slots_[job] & 1U) != 0) link_free(job);
  }
  trimmed_at_ = end();
}

void JobTable::add_slot() {
  slots_.push_back(0);
  ++size_;
  remove(end() - 1);
}

inline void Runtime::tell_owner(const Frame& root, Job& owner, bool failed) noexcept {
  owner.root_ = nullptr;
  if (!root.scoped_) return;
  Scope& scope = *static_cast<ScopedJob&>(owner).scope;
  if (failed) [[unlikely]]
    scope.begin_failing(active.supervisor);
  scope.count_ended();
}

Runtime::Runtime() : on_failure([](const TaskFailure& failure) { report(Error{failure.text()}); }) {
  ui_clock = add_clock(nullptr, {});
  game_clock = add_clock(ui_clock.get(), {});
  game_clock->keep_awake();
}

Runtime::~Runtime() = default;

// The parts refer back to the runtime, so they must go before it can.
void Runtime::drop_parts() noexcept {
  clocks.clear();
  ui_clock = {};
  game_clock = {};
  sources_ = {};
}

// Gives the root of the spawning tree, if that was cancelled meanwhile.
inline Frame* Runtime::run_root(Frame& root, ClockState& clock, Job& owner) {
  const JobId job = jobs_.add(owner);
  if (leftover.job == job) leftover.job = no_job;  // It was left by an earlier task with this id.
  owner.root_ = &root;
  root.job = job;
  root.clock = &clock;
  clock.retain();

  Spawner spawner{nullptr, spawner_, std::exchange(active.job, job)};
  spawner_ = &spawner;
  root.resume();
  if (active.step != nullptr || active.troubled) run_steps();
  spawner_ = spawner.outer;
  active.job = spawner.job;
  return spawner.doomed;
}

void Runtime::launch(Frame& root, ClockState& clock, Job& owner) {
  const Ref<Runtime> alive{*this};
  const bool unfinished = active.step != nullptr || active.troubled || active.starting != nullptr || active.error;
  if (unfinished || closed_ || profiler.enabled()) [[unlikely]] {
    launch_slowly(root, clock, owner);
  } else if (Frame* const doomed = run_root(root, clock, owner); doomed != nullptr || active.error) [[unlikely]] {
    end_launch(doomed, std::exchange(active, {.job = active.job}));
  }
}

// Sets aside what the spawning tree was in the middle of.
[[gnu::noinline]] void Runtime::launch_slowly(Frame& root, ClockState& clock, Job& owner) {
  if (closed_) {
    tell_owner(root, owner, false);
    root.destroy();
    return;
  }
  Activation outer = std::exchange(active, {.job = active.job});
  Frame* doomed = nullptr;
  {
    const Profiler::Timing timing{profiler, root.site};
    doomed = run_root(root, clock, owner);
  }
  end_launch(doomed, std::exchange(active, std::move(outer)));
}

void Runtime::end_launch(Frame* doomed, const Activation& ended) {
  if (doomed != nullptr) doom(*doomed);
  if (!ended.error) return;
  // The spawner is on the stack, so the exception goes straight to it. To a supervised scope that is no surprise.
  if (ended.supervisor) {
    ended.supervisor->end_failing();
  } else {
    report_failure(ended.error);
  }
  std::rethrow_exception(ended.error);
}

void Runtime::doom(Frame& root) noexcept {
  jobs_.set_owner(root.job, nullptr);
  active.doomed = &root;
  active.troubled = true;
}

inline void Runtime::cancel(Frame& root) noexcept {
  if (active.job == root.job) [[unlikely]] {
    doom(root);
    return;
  }
  for (Spawner* spawner = spawner_; spawner != nullptr; spawner = spawner->outer) {
    if (spawner->job != root.job) continue;
    jobs_.set_owner(root.job, nullptr);
    spawner->doomed = &root;
    return;
  }
  destroy_tree(root);
}

// The root's clock keeps the runtime alive until the last line.
inline void Runtime::destroy_tree(Frame& root) noexcept {
  ClockState& clock = *root.clock;
  jobs_.remove(root.job);
  ++busy_;
  if (TaskLink::holds_frames(root.wait())) [[unlikely]] {
    const TaskLink owner{root};
  } else {
    root.destroy();
  }
  --busy_;
  clock.release();
}

void Runtime::close() noexcept {
  closed_ = true;
  for (JobId job = jobs_.end(); job-- > 0;) {
    Job* const owner = jobs_.owner(job);
    if (owner == nullptr) continue;
    Frame& root = *owner->root_;
    tell_owner(root, *owner, false);
    cancel(root);
  }
  if (!ticking_) drop_parts();
  Pool::trim();
}

void Runtime::finish_root(Frame& root) noexcept {
  const JobId job = root.job;
  ClockState& clock = *root.clock;
  Job* const owner = jobs_.owner(job);
  jobs_.remove(job);
  active.job = no_job;
  active.doomed = nullptr;
  if (owner != nullptr) tell_owner(root, *owner, active.troubled && active.error);
  clock.release();
}

void Runtime::resume_slowly(Link& link) noexcept {
  Wait* const wait = link.role_ != Link::Role::frame ? &static_cast<Wait&>(link) : nullptr;
  Frame& frame = wait != nullptr ? wait->frame() : static_cast<Frame&>(link);
  const Profiler::Timing timing{profiler, frame.site};
  active.job = frame.job;
  if (wait != nullptr) {
    complete(*wait);
  } else {
    frame.resume();
  }
  if (active.step != nullptr || active.troubled) settle();
  active.job = no_job;
}

// Tells the groups above a finished wait, and resumes their task if that completes them all.
void Runtime::complete(Wait& done) noexcept {
  Wait* wait = &done;
  while (wait->grouped_) {
    Group& group = wait->group();  // It may destroy `wait`, if another branch wins in its place.
    if (!group.on_branch_done(*wait) || active.troubled) return;
    wait = &group;
  }
  Frame& frame = wait->frame();
  frame.end_wait();
  frame.resume();
}

// Runs the active tree until all of it is suspended. Tasks return here rather than call each other.
void Runtime::run_steps() noexcept {
  while (!active.troubled) {
    if (Wait* const step = std::exchange(active.step, nullptr)) {
      Frame* const child = step->role_ == Wait::Role::task ? static_cast<TaskLink*>(step)->child : nullptr;
      if (child != nullptr) {
        child->resume();
      } else {
        complete(*step);
      }
    } else if (Group* const group = active.starting) {
      if (group->start_rest()) active.step = group;
    } else {
      return;
    }
  }
  Frame* const doomed = std::exchange(active.doomed, nullptr);
  active.step = nullptr;
  active.starting = nullptr;
  active.troubled = false;
  active.job = no_job;
  if (doomed == nullptr) return;
  if (active.error) failed_root_ = doomed->site;
  destroy_tree(*doomed);
}

void Runtime::settle() noexcept {
  for (run_steps(); active.error; run_steps()) {
    const std::exception_ptr error = std::exchange(active.error, nullptr);
    const Ref<Supervisor> supervisor = std::exchange(active.supervisor, {});
    if (supervisor && supervisor->pass_up(*this, error)) continue;
    if (!first_error_) first_error_ = error;
    report_failure(error);
  }
}

void Runtime::throw_at(Wait& wait, const std::exception_ptr& error) noexcept {
  WaitQueue::remove(wait);
  wait.failed_ = 1;
  active.job = wait.frame().job;
  active.step = &wait;
  active.error = error;
}

bool Runtime::throw_from(Frame* task, JobId job, const std::exception_ptr& error) noexcept {
  if (!is_suspended_in(job, task)) return false;
  active.job = job;
  if (TaskLink* const awaiter = task->awaiter) {
    awaiter->destroy_child();
    throw_at(*awaiter, error);
  } else {
    active.error = error;
    tell_owner(*task, *jobs_.owner(job), true);
    doom(*task);
  }
  return true;
}

// `task` may have been destroyed, so it is only compared.
bool Runtime::is_suspended_in(JobId job, const Frame* task) const {
  const Job* const owner = job < jobs_.end() ? jobs_.owner(job) : nullptr;
  if (owner == nullptr) return false;
  if (owner->root_ == task) return true;
  for (std::vector<Wait*> to_visit{owner->root_->wait()}; !to_visit.empty();) {
    Wait* const wait = to_visit.back();
    to_visit.pop_back();
    if (!TaskLink::holds_frames(wait)) continue;
    if (wait->role_ == Wait::Role::group) {
      auto& group = static_cast<Group&>(*wait);
      for (std::size_t at = 0; at != group.branch_count(); ++at) to_visit.push_back(group.branch(at));
    } else if (const Frame* const child = static_cast<TaskLink*>(wait)->child) {
      if (child == task) return child->waiting();
      to_visit.push_back(child->wait());
    }
  }
  return false;
}

void Runtime::note_origin(const Frame& frame) noexcept {
  active.error = std::current_exception();
  if (active.error == traced_error_) return;
  traced_error_ = active.error;
  thrower_ = frame.site;
}

void Runtime::fail(Frame& frame) noexcept {
  note_origin(frame);
  if (frame.awaiter != nullptr) {
    frame.awaiter->failed_ = 1;
  } else {
    failed_root_ = frame.site;
    active.troubled = true;
  }
}

void Runtime::fail(Wait& wait) noexcept {
  note_origin(wait.frame());
  wait.failed_ = 1;
}

void Runtime::fail_listener(std::string_view event_name) noexcept {
  TaskFailure failure{{}, {}, std::current_exception()};
  failure.task.name = failure.thrower.name = "listening for " + std::string{event_name};
  if (!first_error_) first_error_ = failure.error;
  report_failure(failure);
}

void Runtime::rethrow() { std::rethrow_exception(std::exchange(active.error, nullptr)); }

void Runtime::report_failure(const std::exception_ptr& error) noexcept {
  report_failure({TaskSite{failed_root_}, TaskSite{thrower_}, error});
}

void Runtime::report_failure(const TaskFailure& failure) const noexcept {
  // A copy, since the handler may replace itself.
  try {
    if (const auto handler = on_failure) handler(failure);
  } catch (...) {
    report({failure.text() + "; and then its handler threw: " + current_error().message});
  }
}

}  // namespace detail

void Job::cancel_root() noexcept {
  detail::Frame& root = *std::exchange(root_, nullptr);
  detail::prefetch_lines<0, 2>(&root);
  root.runtime().cancel(root);
}

}  // namespace tickweave
