#pragma once

// The steps that wait on the log.

#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/quest.hpp>

namespace tickweave::detail {

/// Offers the step's events to `Rule`, which says when it is complete.
template <class E, class Rule>
class QuestEventWait final : public EventWaiter<E>, Restorable {
public:
  QuestEventWait(LiveStep* step, std::optional<KeyOf<E>> key, Rule rule)
      : EventWaiter<E>(step->runner().log.state().template topic<E>().quests, std::move(key)),
        step_(step),
        rule_(std::move(rule)) {
    if (Rule::may_throw) this->style = LogWaiter::Style::testing;
  }

  bool start() {
    if (step_->may_pass_at_once() && met()) return true;
    step_->wait_with(*this);
    return false;
  }

  Rule result() { return std::move(rule_); }

  bool accept(const void* offered) override {
    const Entry<E>* const entry = this->matching(offered);
    return entry != nullptr && rule_.accept(*step_, *entry);
  }

private:
  void join() override {
    if (met()) {
      this->wake();
    } else {
      EventWaiter<E>::join();
    }
  }

  bool met() { return rule_.met(*step_) || catch_up(); }

  // An event that completes the step stays in its record until then, since the game may be saved first.
  bool catch_up() {
    auto* const progress = std::get_if<EventProgress>(&step_->record().progress);
    if (progress == nullptr || progress->missed.empty()) return false;
    auto& missed = progress->missed;
    missed.erase(missed.begin(), std::ranges::find_if(missed, [this](const auto& saved) {
                   const Entry<E> entry{saved.first, {}, decode<E>(saved.second.bytes, step_->names()).value()};
                   return entry.id < step_->runner().log.state().first_undelivered && accept(&entry);
                 }));
    return !missed.empty();
  }

  LiveStep* step_;
  Rule rule_;
};

template <class E>
struct FirstEvent {
  static constexpr bool may_throw = false;
  static bool met(const LiveStep& /*step*/) { return false; }
  bool accept(LiveStep& /*step*/, const Entry<E>& entry) {
    event = entry.event;
    return true;
  }
  E event{};
};

struct EachCountsOne {
  constexpr int operator()(const auto& /*event*/) const { return 1; }
};

template <class Weigh>
struct EnoughEvents {
  static constexpr bool may_throw = !std::is_same_v<Weigh, EachCountsOne>;
  static bool met(const LiveStep& step) { return step.progress<EventProgress>().tally.total >= step.target(); }
  bool accept(LiveStep& step, const auto& entry) const {
    step.advance(step.progress<EventProgress>().tally.total, static_cast<std::int64_t>((*weigh)(entry.event)));
    return met(step);
  }
  const Weigh* weigh;
};

/// The events that a step waits for in this build.
struct Watched {
  const Topic* topic;
  Encoded key;
  std::function<bool(const Encoded& saved)> is_same_key;
  Result<> (*check_decodes)(const Encoded& event, NameTable& names);
};

/// Makes the step's record say what it waits for. A count of other events starts from zero, and the old one is kept.
void watch(LiveStep& step, Watched watched);

template <class Key>
concept SavableKey = std::is_default_constructible_v<Key> &&
                     (HasSync<Key> || requires(Archive& archive, Key& key) { Values::standard(archive, key); });

template <class E>
void watch(LiveStep& step, const std::optional<KeyOf<E>>& key) {
  using Key = KeyOf<E>;
  Watched watched{&step.runner().log.state().template topic<E>(), {}, {}, [](const Encoded& event, NameTable& names) {
                    return decode<E>(event.bytes, names).map([](const E&) {});
                  }};
  if constexpr (KeyedEvent<E> && SavableKey<Key>) {
    if (key) watched.key.bytes = encode_briefly(*key, step.names());
    watched.is_same_key = [&](const Encoded& saved) { return key && decode<Key>(saved.bytes, step.names()) == *key; };
  } else if (key) {
    watched.key.bytes = encode_briefly(true, step.names());  // It can say only that there is one.
  }
  watch(step, std::move(watched));
}

template <class E>
Task<E> event_step(Spec spec, std::optional<KeyOf<E>> key) {
  LiveStep step{*spec, StepKind::event, stand_in_for<E>()};
  if (step.done()) co_return step.result<E>();
  watch<E>(step, key);
  auto first = co_await make_wait<QuestEventWait<E, FirstEvent<E>>>(&step, std::move(key), FirstEvent<E>{});
  co_return step.finish(std::move(first.event));
}

template <class E, class Weigh>
Task<> count_step(Spec spec, std::optional<KeyOf<E>> key, std::int64_t target, Weigh weigh) {
  LiveStep step{*spec, StepKind::count, nullptr, target};
  if (step.done()) co_return;
  watch<E>(step, key);
  const EnoughEvents<Weigh> rule{&weigh};
  try {
    co_await make_wait<QuestEventWait<E, EnoughEvents<Weigh>>>(&step, std::move(key), rule);
  } catch (...) {
    step.fail();
  }
  step.finish();
}

Task<QuestStatus> outcome_step(Spec spec, std::string quest);

}  // namespace tickweave::detail
