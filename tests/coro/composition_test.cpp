#include "support/tasks.hpp"

namespace {

// A wait as a user would write it.
struct Tickets {
  int left = 0;
  tw::WaitQueue line;
};

class TicketWait final : public tw::Wait {
public:
  explicit TicketWait(Tickets* tickets) : tickets_(tickets) {}
  bool start() {
    if (tickets_->left == 0) tickets_->line.push(*this);
    return !queued();
  }
  int result() { return --tickets_->left; }
  [[nodiscard]] std::string describe() const override { return "a ticket"; }

private:
  Tickets* tickets_;
};

}  // namespace

TEST_CASE_METHOD(Rig, "a race gives its winner, and destroys the losers before the awaiter goes on") {
  std::variant<tw::Unit, int, int> result;
  scope.spawn(
      note(keep(tw::race(guarded(tw::delay(5ms), trace, "loser"), value_after(2ms, 7), value_after(2ms, 8)), result),
           trace, "awaiter"));
  run(1);
  CHECK(trace == Trace{"~loser", "awaiter"});
  CHECK(std::get<1>(result) == 7);
}

TEST_CASE_METHOD(Rig, "branches start in order, and none starts after one has won") {
  scope.spawn(tw::race(tw::all(note(value_now(1), trace, "a"), tw::forever()), note(value_now(2), trace, "b"),
                       note(value_now(3), trace, "c")));
  CHECK(trace == Trace{"a", "b"});
  CHECK(scope.empty());
}

TEST_CASE_METHOD(Rig, "all gives every result, of tasks and bare waits alike") {
  std::tuple<int, tw::Unit, tw::Duration, int> result;
  scope.spawn(keep(tw::all(value_after(15ms, 1), tw::delay(5ms), tw::next_tick(), value_now(2)), result));
  run(2);
  CHECK(result == std::tuple{1, tw::Unit{}, tw::Duration{10ms}, 2});
  CHECK(scheduler.spawn(tw::all()).done());
}

TEST_CASE_METHOD(Rig, "when one branch of all throws, the others are cancelled and then it is rethrown") {
  scope.spawn([](Trace& steps) -> tw::Task<> {
    try {
      co_await tw::all(guarded(tw::forever(), steps, "a"), tw::race(throw_after(1ms), tw::forever()),
                       guarded(tw::delay(2ms), steps, "b"));
    } catch (const std::runtime_error&) {
      steps.emplace_back("caught");
    }
  }(trace));
  run(1);
  CHECK(trace == Trace{"~a", "~b", "caught"});
}

TEST_CASE_METHOD(Rig, "a loser's destructor may cancel the race's own task") {
  auto loser = [](tw::Scope& owner) -> tw::Task<> {
    const tw::Finally cancel{[&] { owner.clear(); }};
    co_await tw::forever();
  };
  scope.spawn(guarded(note(tw::race(loser(scope), tw::next_tick()), trace, "went on"), trace, "root"));
  run(1);
  CHECK(trace == Trace{"~root"});
}

TEST_CASE_METHOD(Rig, "race and all take a range") {
  const auto tasks = [] {
    std::vector<tw::Task<int>> list;
    for (const int time : {30, 10, 20}) list.push_back(value_after(time * 1ms, time));
    return list;
  };
  tw::Winner<int> winner{};
  std::vector<int> values;
  scope.spawn(keep(tw::race(tasks()), winner));
  scope.spawn(keep(tw::all(tasks()), values));
  scope.spawn(note(tw::all(std::array{tw::delay(1ms), tw::delay(25ms)}), trace, "bare"));
  run(3);
  CHECK(std::pair{winner.index, winner.value} == std::pair{std::size_t{1}, 10});
  CHECK(values == std::vector{30, 10, 20});
  CHECK(trace == Trace{"bare"});
  CHECK(scheduler.spawn(tw::all(std::vector<tw::Task<>>{})).done());
  CHECK_THROWS_AS(scope.spawn(tw::race(std::vector<tw::Task<>>{})), tw::Misuse);
}

TEST_CASE_METHOD(Rig, "timeout gives the result or nothing, and a tie goes to the result") {
  std::optional<int> in_time;
  std::optional<int> too_late = 0;
  scope.spawn(keep(tw::timeout(value_after(10ms, 1), 10ms), in_time));
  scope.spawn(keep(tw::timeout(value_after(11ms, 2), 10ms), too_late));
  run(1);
  CHECK(in_time == 1);
  CHECK_FALSE(too_late);
}

TEST_CASE_METHOD(Rig, "a handle gives another owner's result, or tells how its task ended") {
  auto npc = std::make_unique<tw::Scope>(scheduler);
  const tw::Handle<int> walk = npc->start(value_after(20ms, 5));
  tw::Outcome<int> outcome;
  scope.spawn(keep(walk, outcome));
  SECTION("it finishes") {
    run(2);
    CHECK(outcome == 5);
    CHECK(scheduler.spawn(walk).done());
  }
  SECTION("its owner is deleted") {
    npc.reset();
    run(1);
    CHECK(outcome == tl::unexpected{tw::Ended::cancelled});
  }
  SECTION("it throws") {
    const tw::Handle<> broken = npc->start(throw_after(1ms));
    CHECK_THROWS_WITH(run(1), "boom");
    CHECK(broken.outcome().value() == tl::unexpected{tw::Ended::failed});
  }
  SECTION("it never starts") {
    const tw::Handle<int> dropped = tw::watch(value_now(1)).handle;
    CHECK(dropped.outcome().value() == tl::unexpected{tw::Ended::cancelled});
  }
}

TEST_CASE_METHOD(Rig, "a signal fires once, and wakes its waiters in order but not inside fire") {
  const tw::Signal<int> signal;
  int value = 0;
  scope.spawn(note(signal, trace, "a"));
  scope.spawn(note(keep(signal, value), trace, "b"));
  scope.spawn(then(tw::next_tick(), [&] {
    CHECK(signal.fire(1));
    CHECK_FALSE(signal.fire(2));
    trace.emplace_back("fired");
  }));
  run(1);
  CHECK(trace == Trace{"fired", "a", "b"});
  CHECK(value == 1);
}

TEST_CASE_METHOD(Rig, "a channel holds senders back, keeps order, and drains after closing") {
  const tw::Channel<std::unique_ptr<int>> channel{2};
  int sent = 0;
  scope.spawn([](auto to, int& count) -> tw::Task<> {
    for (; count < 5; ++count) co_await to.send(std::make_unique<int>(count));
    to.close();
  }(channel, sent));
  CHECK(sent == 2);
  scope.spawn([](auto from, Trace& got) -> tw::Task<> {
    while (const auto item = co_await from.receive()) got.push_back(std::to_string(**item));
  }(channel, trace));
  run(1);
  CHECK(trace == Trace{"0", "1", "2", "3", "4"});
  CHECK(scope.empty());
  CHECK_FALSE(channel.try_send(nullptr));
}

TEST_CASE_METHOD(Rig, "a receiver that loses or is cancelled leaves its item for the next") {
  const tw::Channel<int> channel{1};
  std::optional<int> got;
  tw::Job first;
  SECTION("cancelled after it was woken") { first = scheduler.spawn(channel.receive()); }
  SECTION("done inside an all that is not") { first = scheduler.spawn(tw::all(channel.receive(), tw::forever())); }
  scope.spawn(keep(channel.receive(), got));
  REQUIRE(channel.try_send(7));
  channel.close();
  first.cancel();
  run(1);
  CHECK(got == 7);
}

TEST_CASE_METHOD(Rig, "a race of two ready channels takes from one") {
  const tw::Channel<int> a{1};
  const tw::Channel<int> b{1};
  scope.spawn(tw::race(a.receive(), b.receive()));
  REQUIRE((a.try_send(1) && b.try_send(2)));
  run(1);
  CHECK_FALSE(a.try_receive());
  CHECK(b.try_receive() == 2);
}

TEST_CASE_METHOD(Rig, "a cancelled sender sends nothing, and its place goes to the next") {
  const tw::Channel<int> channel{1};
  REQUIRE(channel.try_send(1));
  tw::Job first = scheduler.spawn(channel.send(2));
  scope.spawn(channel.send(3));
  bool sent = true;
  scope.spawn(keep(channel.send(4), sent));
  CHECK(channel.try_receive() == 1);
  first.cancel();
  run(1);
  channel.close();
  run(1);
  CHECK_FALSE(sent);
  CHECK(channel.try_receive() == 3);
  CHECK_FALSE(channel.try_receive());
}

TEST_CASE_METHOD(Rig, "two tasks that wake each other for ever do not hang a tick") {
  const tw::Channel<int> channel{1};
  int sent = 0;
  int received = 0;
  scope.spawn(count(channel.send(1), sent));
  scope.spawn(count(channel.receive(), received));
  run(1);
  const int after_one = received;
  run(1);
  CHECK(after_one >= 500);
  CHECK(received > after_one);
}

TEST_CASE_METHOD(Rig, "a user's wait works alone and in combinators") {
  auto tickets = std::make_unique<Tickets>();
  const auto ticket = tw::make_wait<TicketWait>(tickets.get());
  scope.spawn(note(tw::timeout(ticket, 5ms), trace, "gave up"));
  scope.spawn(note(ticket, trace, "served"));
  scope.spawn(note(ticket, trace, "never served"));
  run(1);
  tickets->left = 1;
  CHECK(tickets->line.wake_one());
  run(1);
  CHECK(tickets->left == 0);
  tickets.reset();
  run(1);
  CHECK(trace == Trace{"gave up", "served"});
  CHECK_THAT(tw::to_text(scheduler.tasks()), has("a ticket"));
}

TEST_CASE_METHOD(Rig, "temporary lambdas and aggregates pass through waits intact") {
  struct Parcel {
    std::shared_ptr<int> contents;
  };
  const auto shared = std::make_shared<int>(1);
  scope.spawn([](std::shared_ptr<int> value) -> tw::Task<> {
    const tw::Channel<Parcel> channel{2};
    co_await channel.send(Parcel{value});
    co_await channel.send({value});
    co_await tw::until([value] { return *value == 2; });
  }(shared));
  CHECK(shared.use_count() == 5);
  *shared = 2;
  run(1);
  CHECK(shared.use_count() == 1);
}
