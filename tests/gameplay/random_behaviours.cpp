#include "random_behaviours.hpp"

namespace zoo {
namespace {

using Id = tw::Id<Critter>;

constexpr std::size_t most_critters = 6;

tw::Behaviour<> live(Me self, int script);
tw::Behaviour<> errand(Me self, int script);

std::vector<Node> random_nodes(tw::Random& random, int depth) {
  std::vector<Node> nodes;
  for (int count = random.between(1, 4); count > 0; --count) nodes.push_back(random_node(random, depth));
  return nodes;
}

void note(MeadowGame& game, Id id, int number) {
  game.world.score = ((game.world.score * 31) + number) % 1000;
  say(game.world,
      std::to_string(game.clock.now() / 10ms) + ':' + std::to_string(id.number()) + ':' + std::to_string(number));
}

Id any_critter(const Meadow& meadow, int number) {
  if (meadow.critters.empty()) return {};
  return std::next(meadow.critters.begin(), number % std::ssize(meadow.critters))->first;
}

void add_critter(MeadowGame& game, int script) {
  if (game.world.critters.size() < most_critters) game.behaviours.start(live, game.world.critters.add({}), script);
}

// Each actor and each tick has a budget, or a program could make ever more work within one tick.
bool has_budget(const MeadowGame& game, Critter& critter) {
  return game.world.critters.size() < most_critters && critter.health-- > 0;
}

void emit(MeadowGame& game, int number) {
  if (game.log.recent<tw::Killed>(0s).size() < 4) game.log.emit(tw::Killed{number % 2 == 0 ? "rat" : "bat", number});
}

// Each type of result has values that no other could give.
void check_results(Me self, const Node& node, int& seen) {
  bool sound = true;
  if (node.op == Op::read_int) {
    const int read = self.read([](const Meadow& meadow) { return 5000 + meadow.score; });
    sound = read >= 5000 && read < 6000;
    seen += read;
  } else if (node.op == Op::read_real) {
    sound = self.read([](const Meadow& meadow) { return -0.5F - static_cast<float>(meadow.score); }) < 0;
  } else if (node.op == Op::read_text) {
    sound = self.read([](const Meadow& meadow) { return "text " + std::to_string(meadow.score); }).starts_with("text");
  } else if (node.op == Op::read_id) {
    // After a patch it may get the id that a `gone` step read, which is of the same type: an actor's, or nobody's.
    const Id read = self.read([](const Meadow&) { return Id{77}; });
    sound = read == Id{77} || !read || read.number() >= std::uint64_t{1} << 24U;
  } else {
    const int rolled = self.random(0, node.number);
    sound = rolled >= 0 && rolled <= node.number;
    seen += rolled;
  }
  code().misread += sound ? 0 : 1;
}

void do_at_once(Me self, const Node& node, int& seen) {
  const int script = node.number % 4;
  switch (node.op) {
    case Op::note: return self.act(note, self.id(), node.number + seen);
    case Op::emit: return self.act(emit, node.number);
    case Op::spawn:
      if (self.act(has_budget)) self.spawn(errand, self.id(), script);
      return;
    case Op::spawn_actor:
      if (self.act(has_budget)) self.spawn_actor(errand, {.health = 0}, script);
      return;
    case Op::add_actor:
      if (self.act(has_budget)) self.act(add_critter, script);
      return;
    case Op::remove_other:
      return self.act([](Meadow& meadow, int number) { meadow.critters.remove(any_critter(meadow, number)); },
                      node.number);
    case Op::remove_self:
      if (self.chance(0.3)) self.remove();
      return;
    case Op::set_speed:
      return self.act([](MeadowGame& game, int number) { game.clock_named("action").set_scale(0.3 + (number * 0.17)); },
                      node.number);
    default: return check_results(self, node, seen);
  }
}

using Nodes = std::vector<Node>;

// A behaviour takes no pointers, so it is given the place of its nodes as a number.
std::uintptr_t place(const Nodes& nodes) { return reinterpret_cast<std::uintptr_t>(&nodes); }
const Nodes& nodes_at(std::uintptr_t place) { return *reinterpret_cast<const Nodes*>(place); }  // NOLINT(*-int-to-ptr)

tw::Behaviour<int> run(Me self, std::uintptr_t nodes);

tw::Behaviour<int> wait_for(Me self, Op op, int number) {
  const tw::Duration time = number % 5 * 10ms;  // Whole ticks, for many ties.
  const auto work = [](MeadowGame& game, tw::Duration step, Id id) { note(game, id, static_cast<int>(step / 1ms)); };
  const auto work_until = [](MeadowGame& game, tw::Duration, Id id) {
    note(game, id, 1);
    return game.world.score % 3 == 0 ? std::optional{game.world.score} : std::nullopt;
  };
  if (op == Op::delay) co_await self.delay(time);
  if (op == Op::tick) co_await self.next_tick();
  if (op == Op::until)
    co_await self.until([](const Meadow& meadow, int rest) { return meadow.score % 3 == rest; }, number % 3);
  if (op == Op::pressed) co_await self.pressed(tw::Key::a);
  if (op == Op::released) co_await self.released(tw::Key::a);
  if (op == Op::during) co_await self.during(number * 4ms, work, self.id());
  if (op == Op::tween) co_await self.tween(&Critter::x, static_cast<float>(number), number * 7ms, tw::Ease::out_quad);
  if (op == Op::each_tick) co_return co_await self.each_tick(work_until, self.id());
  if (op == Op::each_late) co_return co_await self.each_late(work_until, self.id());
  if (op == Op::gone)
    co_await self.race(self.gone(&Meadow::critters, self.read(any_critter, number)), self.delay(80ms));
  if (op != Op::event && op != Op::keyed_event) co_return 0;
  const std::optional<std::string> key = op == Op::event ? std::nullopt : std::optional<std::string>{"rat"};
  const tw::Killed killed = co_await self.event<tw::Killed>(key);
  co_return static_cast<int>(killed.id);
}

struct Lap {
  int left = 0;
  int script = 0;
  void sync(auto& archive) { archive("left", left, "script", script); }
};

tw::Behaviour<tw::Pass<Lap>> lap(Me self, Lap state) {
  const int got = co_await wait_for(self, state.left % 2 == 0 ? Op::delay : Op::during, state.script + state.left);
  self.act(note, self.id(), got + state.left);
  co_return tw::Pass{Lap{state.left - 1, state.script}, state.left > 0};
}

tw::Behaviour<int> hold_others(Me self, Op op, int number, std::uintptr_t first, std::uintptr_t second) {
  if (op == Op::race) {
    const auto won = co_await self.race(run(self, first), run(self, second), self.delay(number * 10ms));
    co_return static_cast<int>(won.index());
  }
  if (op == Op::all) {
    const auto both = co_await self.all(run(self, first), run(self, second));
    co_return std::get<0>(both) + std::get<1>(both);
  }
  if (op == Op::on) co_return co_await self.on(number % 2 == 0 ? "action" : "", run(self, first));
  if (op == Op::repeat) co_await self.repeat(Lap{number % 4, number}, lap);
  if (op != Op::pause) co_return 0;
  const auto pause = self.pause("action");
  co_await self.on("", self.delay(number * 5ms));
  co_return 1;
}

tw::Behaviour<int> run(Me self, std::uintptr_t nodes) {
  int seen = 0;  // All that it has learnt reaches the effects through this.
  for (const Node& node : nodes_at(nodes)) {
    seen %= 100;
    if (node.op < Op::delay) {
      do_at_once(self, node, seen);
    } else if (node.op == Op::tween_local) {
      co_await self.tween(seen, seen + 10, node.number * 6ms);
    } else if (node.op < Op::child) {
      seen += co_await wait_for(self, node.op, node.number);
      self.act(note, self.id(), seen);
    } else if (node.op == Op::child || node.op == Op::maybe) {
      const bool first = node.op == Op::child || self.chance(0.5);
      seen += co_await run(self, place(first ? node.first : node.second));
    } else {
      seen += co_await hold_others(self, node.op, node.number, place(node.first), place(node.second));
    }
  }
  co_return seen;
}

tw::Behaviour<> live(Me self, int script) {
  const int seen = co_await run(self, place(code().program.at(static_cast<std::size_t>(script))));
  self.act(note, self.id(), seen);
}

tw::Behaviour<> errand(Me self, int script) { co_await live(self, script); }

// It keeps the zoo stocked, and makes some events come while nobody else would.
tw::Behaviour<> keeper(Nobody self) {
  self.act(add_critter, self.random(0, 3));
  co_await self.delay(self.random(0, 4) * 10ms);
  self.act(emit, self.random(0, 9));
}

}  // namespace

Code& code() {
  static thread_local Code present;
  return present;
}

Node random_node(tw::Random& random, int depth) {
  const Op last = depth > 0 ? Op::maybe : Op::each_late;
  Node node{static_cast<Op>(random.between(0, static_cast<int>(last))), random.between(0, 9)};
  if (node.op >= Op::child) node.first = random_nodes(random, depth - 1);
  if (node.op >= Op::child) node.second = random_nodes(random, depth - 1);
  return node;
}

Program random_program(tw::Random& random) {
  Program program;
  for (std::vector<Node>& script : program) script = random_nodes(random, 3);
  return program;
}

Behaviours catalog(std::uint64_t seed) {
  return Behaviours{}
      .add_clock("action")
      .add("keeper", keeper)
      .add("errand", errand, &Meadow::critters)
      .add("live", live, &Meadow::critters, {.clock = seed % 2 == 0 ? "action" : ""});
}

void open(tw::Simulation& simulation, std::uint64_t seed) {
  const auto begin = [](MeadowGame& game) {
    game.behaviours.start(keeper);
    for (int script = 0; script < 4; ++script) add_critter(game, script);
  };
  simulation.set_rules(tw::Rules<Meadow>{.quests = catalog(seed), .begin = begin});
  simulation.new_game(seed);
}

std::vector<tw::InputEvent> input_of(std::uint64_t seed, std::int64_t tick) {
  tw::Random random{(seed << 32U) + static_cast<std::uint64_t>(tick)};
  std::vector<tw::InputEvent> events;
  while (random.chance(0.3))
    events.push_back(random.chance(0.5) ? tw::InputEvent::press(tw::Key::a) : tw::InputEvent::release(tw::Key::a));
  return events;
}

}  // namespace zoo
