#include <tickweave/gameplay.hpp>

#include "gameplay/task_model.hpp"
#include "support/tasks.hpp"

namespace {

using model::Op;
using model::Program;
using Kind = Op::Kind;

struct Hit {
  int target = 0;
  [[nodiscard]] int key() const { return target; }
};

class Generator {
public:
  explicit Generator(std::uint64_t seed) : random(seed) {}

  Program program(int depth) {
    Program ops(random.between<std::size_t>(1, 4), Op{Kind::tick});
    for (Op& op : ops) {
      op = {static_cast<Kind>(random.between(0, static_cast<int>(Kind::pause))),
            random.between(0, model::slot_count - 1), ++ids_};
      const bool nests = op.kind >= Kind::call && op.kind <= Kind::spawn;
      if ((nests && depth == 0) || (op.kind >= Kind::raise && random.chance(0.5))) op.kind = Kind::delay;
      if (op.kind == Kind::delay || op.kind == Kind::until) op.value *= 5;
      const int parts = op.kind == Kind::race || op.kind == Kind::all ? random.between(1, 3) : 1;
      for (int part = 0; op.kind >= Kind::call && op.kind <= Kind::spawn && part < parts; ++part)
        op.parts.push_back(program(depth - 1));
    }
    // Now and then a chain that is deeper than children run inline.
    for (int level = random.chance(0.03) ? 15 : 0; level > 0; --level) ops = {Op{Kind::call, 0, ++ids_, {ops}}};
    return ops;
  }

  tw::Random random;

private:
  int ids_ = 0;
};

/// The model's interface, on the real scheduler.
class Real {
public:
  Real() {
    scheduler->on_failure([this](const tw::TaskFailure&) { ++failures; });
  }

  void spawn(int slot, const Program& program) {
    cancel(slot);
    try {
      scheduler->game_clock().spawn_into(jobs.at(static_cast<std::size_t>(slot)), interpret(program));
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): counted by on_failure
    }
  }

  void cancel(int slot) { jobs.at(static_cast<std::size_t>(slot)).cancel(); }

  void emit(int key) {
    log->emit(Hit{key});
    ++emitted_;
  }

  void tick(int elapsed) {
    try {
      scheduler->tick(elapsed * 1ms);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): counted by on_failure
    }
  }

  void toggle_pause() { pause_ = scheduler->game_clock().paused() ? tw::Pause{} : scheduler->game_clock().pause(); }

  Trace trace;
  int failures = 0;
  std::unique_ptr<tw::Scheduler> scheduler = std::make_unique<tw::Scheduler>();
  std::unique_ptr<tw::GameLog> log = std::make_unique<tw::GameLog>(*scheduler);
  std::array<tw::Job, model::slot_count> jobs;

private:
  tw::Task<> group(const Op& op) {
    std::vector<tw::Task<>> parts;
    parts.reserve(op.parts.size());
    for (const Program& part : op.parts) parts.push_back(interpret(part));
    if (parts.size() == 2 && op.kind == Kind::race) {
      co_await tw::race(tw::all(std::move(parts[0])), std::move(parts[1]));
    } else if (parts.size() == 2) {
      co_await tw::all(std::move(parts[0]), tw::race(tw::forever(), std::move(parts[1])));
    } else if (op.kind == Kind::race) {
      co_await tw::race(std::move(parts));
    } else {
      co_await tw::all(std::move(parts));
    }
  }

  tw::Task<> interpret(Program program) {
    const Sentinel sentinel{trace, std::to_string(program.front().id)};
    for (const Op& op : program) {
      trace.push_back(std::to_string(op.id));
      const bool bare_race = op.id % 3 == 0;
      if (op.kind == Kind::delay && bare_race) co_await tw::race(tw::delay(1h), tw::delay(op.value * 1ms));
      if (op.kind == Kind::delay && !bare_race) co_await tw::delay(op.value * 1ms);
      if (op.kind == Kind::tick && bare_race) co_await tw::timeout(tw::next_tick(), 1h);
      if (op.kind == Kind::tick && !bare_race) co_await tw::next_tick();
      if (op.kind == Kind::event) co_await log->next<Hit>(op.value);
      if (op.kind == Kind::until) co_await tw::until([this, &op] { return emitted_ >= op.value; });
      if (op.kind == Kind::call) co_await interpret(op.parts[0]);
      if (op.kind == Kind::race || op.kind == Kind::all) co_await group(op);
      if (op.kind == Kind::spawn) spawn(op.value, op.parts[0]);
      if (op.kind == Kind::cancel) cancel(op.value);
      if (op.kind == Kind::emit) emit(op.value);
      if (op.kind == Kind::pause) toggle_pause();
      if (op.kind == Kind::raise) throw std::runtime_error{"raised"};
      try {
        if (op.kind == Kind::attempt) co_await interpret(op.parts[0]);
      } catch (const std::runtime_error&) {
        trace.emplace_back("caught");
      }
    }
  }

  tw::Pause pause_;
  int emitted_ = 0;
};

}  // namespace

TEST_CASE("random task trees agree with the reference model") {
  std::size_t steps = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Generator generator{seed};
    tw::Random& random = generator.random;
    std::vector<Program> programs(12);
    for (Program& program : programs) program = generator.program(3);

    model::Scheduler expected;
    Real real;
    const auto both = [&](const auto& action) {
      action(expected);
      action(real);
    };
    for (const Program& program : programs) {
      const int slot = random.between(0, model::slot_count - 1);
      both([&](auto& scheduler) { scheduler.spawn(slot, program); });
      for (int tick = random.between(0, 4); tick > 0; --tick) {
        const int key = random.between(0, 5);
        const int elapsed = random.between(0, 12);
        both([&](auto& scheduler) {
          scheduler.emit(key);
          scheduler.tick(elapsed);
        });
      }
    }
    CAPTURE(seed);
    REQUIRE(real.trace == expected.trace);
    REQUIRE(real.failures == expected.failures);

    // The parts go in any order, and every frame is destroyed exactly once.
    for (int slot = 0; slot < model::slot_count; ++slot) expected.cancel(slot);
    for (int part = 0; part < 6; ++part) {
      const int choice = random.between(0, model::slot_count + 1);
      if (choice < model::slot_count) real.cancel(choice);
      if (choice == model::slot_count) real.log.reset();
      if (choice > model::slot_count) real.scheduler.reset();
    }
    real.scheduler.reset();
    std::ranges::sort(real.trace);
    std::ranges::sort(expected.trace);
    REQUIRE(real.trace == expected.trace);
    steps += real.trace.size();
  }
  CHECK(steps > 30'000);
}
