#pragma once

#include <tickweave/coro/task.hpp>
#include <tickweave/gameplay/script/detail/actor_table.hpp>
#include <tickweave/gameplay/script/detail/rerun.hpp>

namespace tickweave::detail {

class BehaviourRunner;
struct BehaviourScript;
struct InGame;
struct OfOwner;

/// What follows when a behaviour returns.
enum class Life : std::uint8_t { starts_again, ends, ends_with_its_actor };

[[nodiscard]] EnumNames<Life> saved_names(Life any);

/// One behaviour that has been started: its journal, its actor, and what it owns. Its task keeps it alive.
class Mind : public Counted, public Chained<InGame>, public Chained<OnActor>, public Chained<OfOwner> {
public:
  enum class Mode : std::uint8_t {
    live,
    failed,   // One of its steps threw. That cannot be saved, so it must end.
    rerun,    // A load is running it up to where it was: results come from the save, and effects are dropped.
    dropped,  // It is being unloaded, or did not fit its journal. Effects are dropped, and it waits for ever.
  };

  /// Calls its function.
  [[nodiscard]] virtual Task<> pass() = 0;
  [[nodiscard]] virtual Label arguments_label() const = 0;
  virtual void sync_arguments(Archive& archive) = 0;

  // For tools. The second writes nothing unless it has an actor with a sync().
  [[nodiscard]] virtual std::string_view actor_type() const = 0;
  virtual void sync_actor(Archive& archive) = 0;

  /// Cancels it and all that it owns. If it is running, it goes on to its next co_await.
  void stop(bool finished = false) noexcept;

  /// Whether its effects reach the game.
  [[nodiscard]] bool acts() const { return mode <= Mode::failed && !runtime->closed(); }

  /// Runs a callable or a step's end. Only a pass without exceptions can be run again from its journal.
  template <class Call>
  decltype(auto) guarded(const Call& call) {
    try {
      return call();
    } catch (...) {
      note_failure();
      throw;
    }
  }

  /// Gives what `compute()` does, and in a re-run what it gave.
  template <Deed What, class Compute>
  auto result_of(const Compute& compute) {
    using T = decltype(compute());
    if (mode >= Mode::rerun) [[unlikely]] {
      if (What == Deed::act && mode == Mode::rerun) drop_unless_saved(label<What, T>);
      if (mode == Mode::rerun) return recall<What, T>();
      unwind_if_due(What);
    }
    return guarded([&] {
      T value = compute();
      write<What>(value);
      return value;
    });
  }

  template <Deed What, class T>
  void write(const T& value) {
    if (mode == Mode::failed || mode == Mode::dropped) [[unlikely]]
      return;
    if constexpr (is_kept_plain<T>) {
      std::memcpy(journal->add(entry_type<What, T>, sizeof value), static_cast<const void*>(&value), sizeof value);
    } else {
      journal->add_encoded(entry_type<What, T>, encode_briefly(value, names()));
    }
  }

  /// An entry that has no value: a step that gave nothing, or the beginning of a child.
  template <Deed What, class T = void, Progress How = Progress::done>
  void write_mark() {
    if (mode == Mode::live || mode == Mode::rerun) [[likely]]
      journal->add(entry_type<What, T, How>, 0);
  }

  // ---- In a re-run. These throw Misfit if the save has something else next.

  template <Deed What, class T>
  T recall() {
    if constexpr (std::is_void_v<T>) {
      recall_mark<What>();
    } else {
      T value{};
      Values::any(expect(label<What, T>), value);
      check_read();
      write<What>(value);
      return value;
    }
  }

  template <Deed What, class T = void, Progress How = Progress::done>
  void recall_mark() {
    Values::wire_of(expect(label<What, T, How>)).nothing();
    check_read();
    write_mark<What, T, How>();
  }

  /// Loads the progress of the wait under way, which joins its queue once every behaviour has been run again.
  void take_up(void* wait, const WaitType& type);

  [[nodiscard]] bool has_saved(Label next) const;
  [[noreturn]] void misfit(std::string cause);

  // ---- Waiting.

  /// Notes that `wait` joins a queue.
  void wait_at(void* wait, const WaitType& type) {
    journal->wait = wait;
    journal->wait_type = &type;
    journal->order = (*next_order)++;
  }

  /// Notes that the coroutine which writes to `resumed` goes on.
  void go_on_in(Journal& resumed) {
    journal = &resumed;
    if (std::exchange(resumed.wait, nullptr) != nullptr) ++wakes;
  }

  /// Stops it, and reports that it went on after a step had thrown.
  void refuse_to_go_on() noexcept;

  [[nodiscard]] NameTable& names() const;

  // What is seldom used comes first, so that what each wake uses shares its cache lines.
  const BehaviourScript* script = nullptr;
  Ref<ActorCell> cell;
  Mind* owner = nullptr;
  Chain<Mind, OfOwner> owned;
  Job job;
  std::uint64_t watch = 0;   // If it is not zero, the key of a BehaviourEnded that is logged when it ends.
  std::uint32_t number = 0;  // Its place in the latest save, counted from 1.
  bool restarted = false;    // Its `on_restart` hook has still to run.
  bool stopped = false;
  BehaviourRunner* runner = nullptr;

  Runtime* runtime = nullptr;
  std::uint64_t* next_order = nullptr;  // The runner's.
  void* game = nullptr;                 // The Game<World> that its script was made for.
  void* actor = nullptr;
  const Frame* driver = nullptr;  // Of the task that runs its passes.
  Journal* journal = &root;       // That of the coroutine which runs, or ran last.
  std::uint32_t wakes = 0;
  Mode mode = Mode::live;
  Life life = Life::starts_again;
  Journal root;

private:
  Archive& expect(Label next);
  void check_read();

  // An effect may be in a destructor, which nothing can be thrown through. So one that does not fit gives a default
  // value, and the behaviour is stopped at whatever else it does next.
  void drop_unless_saved(Label next);
  void unwind_if_due(Deed next) const;

  void note_failure() noexcept;
};

/// Throws Misuse unless it lives in a container.
void remove_actor_of(const Mind& mind);

}  // namespace tickweave::detail
