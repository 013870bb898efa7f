#pragma once

#include <tickweave/gameplay/script/detail/live_step.hpp>

namespace tickweave {

template <class World>
class QuestContext;

namespace detail {

template <class T>
Task<std::optional<OrUnit<T>>> as_optional(Task<T> task) {
  if constexpr (std::is_void_v<T>) {
    co_await task;
    co_return Unit{};
  } else {
    co_return co_await task;
  }
}

}  // namespace detail

/// Something that a quest can await. It is made by a QuestContext, and does nothing until then.
template <class T>
class [[nodiscard("a step does nothing until it is awaited")]] Step {
public:
  /// `spec` lives in the task's frame.
  Step(detail::StepSpec& spec, Task<T> task) : spec_(&spec), task_(std::move(task)) {}

  /// What a journal or HUD shows: a Phrase, or its key and arguments.
  template <class... Parts>
  Step text(Parts... phrase) && {
    spec().text = Phrase{phrase...};
    return std::move(*this);
  }

  /// Any value that can be saved, for Objective::payload(). It can say where a marker goes.
  template <class Value>
  Step payload(Value&& value) && {
    using Kept = detail::SavedAs<std::decay_t<Value>>;
    const Kept kept{std::forward<Value>(value)};
    spec().payload =
        std::make_shared<detail::Payload>(detail::Payload{std::string{detail::name_if_any<Kept>()}, to_bytes(kept)});
    return std::move(*this);
  }

  /// An `all` does not wait for it. It gives nothing if it was not done by then.
  Step<std::optional<detail::OrUnit<T>>> optional() && {
    detail::StepSpec& kept = spec();
    kept.optional = true;
    return {kept, detail::as_optional(std::move(task_))};
  }

  /// For a sub-quest that is used twice: its steps are named `prefix/name`.
  Step prefix(std::string_view prefix) && {
    spec().prefix = std::string{prefix} + '/';
    return std::move(*this);
  }

  /// For a sub-quest that had another prefix, or with an empty one none.
  Step was_prefixed(std::string_view old_prefix) && {
    spec().former_prefixes.push_back(old_prefix.empty() ? std::string{} : std::string{old_prefix} + '/');
    return std::move(*this);
  }

  /// For a sub-quest: players who had finished it are taken back in for steps that a patch has added.
  Step reopen() && {
    spec().reopens = true;
    return std::move(*this);
  }

  // As those of StepName.

  Step was(std::string_view old_name) && {
    spec().name = std::move(spec().name).was(old_name);
    return std::move(*this);
  }

  Step was_in(std::string_view quest, std::string_view old_name = {}) && {
    spec().name = std::move(spec().name).was_in(quest, old_name);
    return std::move(*this);
  }

  template <class Convert>
  Step converted(Convert convert) && {
    spec().name = std::move(spec().name).converted(convert);
    return std::move(*this);
  }

  [[nodiscard]] const StepName& name() const { return spec().name; }

  // For the code that runs it. The spec is given its scope before the task starts.

  [[nodiscard]] detail::StepSpec& spec() const {
    if (task_.spent()) detail::refuse_spent_task();
    return *spec_;
  }

  Task<T> task() && { return std::move(task_); }

private:
  detail::StepSpec* spec_;
  Task<T> task_;
};

/// A coroutine that can be saved. On load it runs again from its top, and its finished steps give their saved results.
/// So between steps it may compute with those results and its parameters, and must touch nothing else.
template <class T = void>
class [[nodiscard("pass a sub-quest to q.sub()")]] Quest {
public:
  Quest(Task<T> task, const detail::StepScope*& scope) : task_(std::move(task)), scope_(&scope) {}

  /// The task that runs it, with its steps' records in `scope`. It must be awaited at once.
  Task<T> in(const detail::StepScope& scope) && {
    if (task_.spent()) detail::refuse_spent_task();
    *scope_ = scope.run->current = &scope;
    return std::move(task_);
  }

private:
  Task<T> task_;
  const detail::StepScope** scope_;
};

/// How one pass of a repeat ends: with again() or stop().
template <class State>
struct Pass {
  Pass() = default;
  Pass(State next, bool go_on) : state(std::move(next)), more(go_on) {}

  void sync(Archive& archive) { archive("state", state, "more", more); }

  State state{};
  bool more = false;
};

template <class State>
[[nodiscard]] Pass<State> again(State state) {
  return {std::move(state), true};
}

template <class State>
[[nodiscard]] Pass<State> stop(State state) {
  return {std::move(state), false};
}

namespace detail {

/// Whether a quest could reach something that changes through a T.
template <class T>
inline constexpr bool reaches_outside = std::is_reference_v<T> || requires {
  typename T::element_type;
} || (std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>> && !std::is_same_v<T, const char*>);

template <class T>
inline constexpr bool reaches_outside<std::reference_wrapper<T>> = true;

template <class World>
inline constexpr bool reaches_outside<QuestContext<World>&> = false;

// That is how a coroutine lambda gets its closure, which is checked on its own.
template <class T>
  requires(is_closure<T>())
inline constexpr bool reaches_outside<const T&> = false;

template <class T>
inline constexpr bool is_step = requires(T& step) { []<class R>(Step<R>&) {}(step); };

template <class T>
class StepAwaiter : public Awaiter<TaskWait<T>> {
public:
  StepAwaiter(Frame& frame, Task<T>& task, const StepScope& scope)
      : Awaiter<TaskWait<T>>(frame, task), scope_(&scope) {}

  T await_resume() {
    scope_->run->current = scope_;
    return Awaiter<TaskWait<T>>::await_resume();
  }

private:
  const StepScope* scope_;
};

template <class T, class... Params>
class QuestPromise : public Promise<T> {
public:
  QuestPromise(std::source_location origin = std::source_location::current()) : Promise<T>(origin) {}

  Quest<T> get_return_object() {
    static_assert(!borrows_captures<Params...>, "A quest lambda cannot capture. Pass values as parameters instead.");
    static_assert(!(reaches_outside<Params> || ...),
                  "A quest takes its QuestContext by reference and everything else by value. Reach the world inside a "
                  "step instead, such as q.once() or q.until().");
    return {Task<T>{*this}, scope_};
  }

  template <class A>
  auto await_transform(A&& awaited) {
    static_assert(is_step<std::remove_cvref_t<A>>,
                  "A quest can await only its named steps, since nothing else is saved. Write q.delay(), q.event() or "
                  "q.until() for a wait, q.play() for a task, and q.sub() for another quest.");
    if constexpr (is_step<std::remove_cvref_t<A>>) {
      awaited.spec().scope = scope_;
      Task task = static_cast<std::remove_cvref_t<A>&&>(awaited).task();
      return StepAwaiter{*this, task, *scope_};
    } else {
      return std::suspend_never{};
    }
  }

private:
  const StepScope* scope_ = nullptr;
};

}  // namespace detail
}  // namespace tickweave

template <class T, class... Params>
struct std::coroutine_traits<tickweave::Quest<T>, Params...> {
  using promise_type = tickweave::detail::QuestPromise<T, Params...>;
};
