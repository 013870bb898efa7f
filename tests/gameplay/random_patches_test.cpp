// Random quests are patched at random, and a player goes through the builds in any order.

#include <tickweave/gameplay.hpp>
#include <tickweave/gameplay/quest_checks.hpp>

#include "random_builds.hpp"

namespace {

using namespace random_builds;

struct Ledger {
  std::map<std::size_t, int> runs;  // By part.
  void sync(auto& archive) { archive("runs", runs); }
};

using LedgerContext = tw::QuestContext<Ledger>;
using Game = tw::Game<Ledger>;

/// What the scripts run, and what they have seen. A script is a plain function, so it has no other way to get at this.
struct Stage {
  const Build* build = nullptr;
  std::map<std::size_t, Type> written_as{};
  int reads = 0;
  int misreads = 0;
};

Stage& stage() {
  static Stage only;
  return only;
}

const Part& part(std::size_t id) { return stage().build->parts[id]; }

tw::StepName name_of(const Part& step, const std::string& suffix = {}) {
  tw::StepName name = step.name + suffix;
  for (const auto& [quest, old] : step.history) {
    if (quest != step.quest) name = std::move(name).was_in(part(quest).history.front().second, old + suffix);
    if (quest == step.quest && old != step.name) name = std::move(name).was(old + suffix);
  }
  return name;
}

struct Boxed {
  std::int16_t number = 0;
  void sync(auto& archive) { archive(number); }
  friend bool operator==(Boxed, Boxed) = default;
};

// Each pair of types has the same value in two forms.
template <Type Form>
auto sample() {
  return std::get<static_cast<std::size_t>(Form)>(
      std::tuple{std::int16_t{7}, std::int64_t{7}, 7s, 7000ms, 7.0F, 7.0, std::string{"7"}, Boxed{7}});
}

template <Type Form = Type::int16>
void keep_value(LedgerContext& q, std::size_t id) {
  if constexpr (Form != Type::count) {
    if (part(id).type != Form) return keep_value<static_cast<Type>(static_cast<int>(Form) + 1)>(q, id);
    const auto write = [](Ledger& ledger, std::size_t own) {
      ++ledger.runs[own];
      stage().written_as[own] = Form;
      return sample<Form>();
    };
    const auto value = q.once(name_of(part(id)), write, id);
    const Type written = stage().written_as[id];
    const bool converts =
        written == Form || (Form < Type::text && static_cast<int>(written) / 2 == static_cast<int>(Form) / 2);
    ++stage().reads;
    if (!converts || value != sample<Form>()) ++stage().misreads;
  }
}

tw::Quest<> sequence(LedgerContext& q, std::size_t id);

tw::Step<void> branch(LedgerContext& q, std::size_t id) {
  const Part& step = part(id);
  if (step.kind == Kind::count)
    return q.count<tw::Killed>(name_of(step), step.type < Type::text ? "rat" : "bat", step.amount);
  if (step.kind == Kind::delay) return q.delay(name_of(step), step.amount * 1s);
  tw::Step<void> sub = q.sub(name_of(step), sequence(q, id));
  return step.reopens ? std::move(sub).reopen() : std::move(sub);
}

std::vector<tw::Step<void>> branches(LedgerContext& q, const Part& group) {
  std::vector<tw::Step<void>> steps;
  steps.reserve(group.children.size());
  for (const std::size_t child : group.children) steps.push_back(branch(q, child));
  return steps;
}

tw::Quest<> sequence(LedgerContext& q, std::size_t id) {
  for (const std::size_t child : part(id).children) {
    const Part& step = part(child);
    if (step.kind == Kind::effect) {
      q.once(name_of(step), [](Ledger& ledger, std::size_t own) { ++ledger.runs[own]; }, child);
    } else if (step.kind == Kind::value) {
      keep_value(q, child);
    } else if (step.kind == Kind::talk) {
      const bool past = !step.guarded_by.empty() && q.reached(name_of(step, "?"), step.guarded_by);
      if (!past) co_await q.event<tw::Talked>(name_of(step), std::to_string(step.amount));
    } else if (step.kind == Kind::all) {
      co_await q.all(name_of(step), branches(q, step));
    } else if (step.kind == Kind::race) {
      co_await q.race(name_of(step), branches(q, step));
    } else {
      co_await branch(q, child);
    }
  }
}

tw::QuestCatalog<Ledger> catalog_of(const Build& build) {
  constexpr std::array<tw::QuestCatalog<Ledger>::Script, quests> scripts{
      [](LedgerContext& q) { return sequence(q, 0); }, [](LedgerContext& q) { return sequence(q, 1); }};
  tw::QuestCatalog<Ledger> catalog;
  for (std::size_t quest = 0; quest != quests; ++quest) {
    const Part& whole = build.parts[quest];
    tw::QuestCatalog<Ledger>::Options options{.reopen = whole.reopens};
    for (const auto& [itself, name] : whole.history) {
      if (name != whole.name) options.was.push_back(name);
    }
    catalog.add(whole.name, scripts[quest], options);
  }
  return catalog;
}

struct Totals {
  int effects = 0;
  int reported = 0;
  int suspended = 0;
};

class Chain {
public:
  explicit Chain(std::uint64_t seed) : random_(seed) {
    Patcher patcher{random_};
    for (int build = random_.between(2, 5); build > 0; --build, patcher.patch()) builds_.push_back(patcher.build());
    stage().written_as.clear();
  }

  void play(Totals& totals) {
    for (int visit = random_.between(2, 6); visit > 0; --visit) {
      switch_to(random_.pick(builds_));
      for (int move = random_.between(0, 6); move > 0; --move) make_move();
    }
    switch_to(builds_.back());
    for (int round = 0; round != 100 && any_active(); ++round) make_every_move();
    REQUIRE_FALSE(any_active());
    for (const auto& [effect, runs] : game_->world.runs) REQUIRE(runs == 1);
    totals.effects += static_cast<int>(game_->world.runs.size());

    const tw::PatchReport report = must(tw::check_patch(catalog_of(builds_.back()), game_->save()));
    for (std::size_t quest = 0; quest != quests; ++quest) {
      const auto change = std::ranges::find(report, part(quest).name, &tw::QuestChange::quest);
      if (game_->quests.status(part(quest).name) == tw::QuestStatus::suspended) {
        REQUIRE_THAT(game_->quests.info(part(quest).name).problem, has("no longer decodes"));
        ++totals.suspended;
      } else {
        Audit audit{change != report.end() ? change->skipped : Trace{}, &totals};
        check_none_missing(quest, audit, false);
      }
    }
  }

private:
  // Sometimes an event is still on its way.
  void switch_to(const Build& build) {
    if (game_ && random_.chance(0.3)) emit_any();
    const std::optional<tw::Bytes> file = game_ ? std::optional{game_->save().encode()} : std::nullopt;
    game_.reset();
    stage().build = &build;
    game_ = std::make_unique<Game>(scheduler_, catalog_of(build));
    game_->quest_runner().probe.quiet = true;
    if (file) must(game_->read(must(tw::SaveGame::decode(*file))));
    must(game_->resume());
    for (std::size_t quest = 0; quest != quests; ++quest) game_->quests.start(part(quest).name);
  }

  void emit_any() {
    const int which = random_.between(1, people + 2);
    which <= people ? game_->log.emit(tw::Talked{std::to_string(which)})
                    : game_->log.emit(tw::Killed{which == people + 1 ? "rat" : "bat"});
  }

  void make_move() {
    emit_any();
    scheduler_.tick(random_.chance(0.3) ? 1s : 0s);
  }

  void make_every_move() {
    for (int person = 1; person <= people; ++person) game_->log.emit(tw::Talked{std::to_string(person)});
    for (const char* beast : {"rat", "bat"}) game_->log.emit(tw::Killed{beast});
    scheduler_.tick(1s);
  }

  [[nodiscard]] bool any_active() const {
    return std::ranges::any_of(game_->quests.list(),
                               [](const auto& quest) { return quest.status == tw::QuestStatus::active; });
  }

  /// A walk through one quest. Every effect outside a race has run, unless the report names it, or names an earlier
  /// step whose result is not known.
  struct Audit {
    Trace skipped;
    Totals* totals;
    bool excused = false;
  };

  void check_none_missing(std::size_t id, Audit& audit, bool in_race) {
    for (const std::size_t child : part(id).children) {
      const Part& step = part(child);
      const bool named = std::ranges::find(audit.skipped, step.name) != audit.skipped.end();
      if (step.kind <= Kind::value && !in_race && !game_->world.runs.contains(child)) {
        CAPTURE(step.name, audit.skipped);
        REQUIRE((named || audit.excused));
        ++audit.totals->reported;
      }
      check_none_missing(child, audit, in_race || step.kind == Kind::race);
      const bool gives_result = step.kind == Kind::value || step.kind == Kind::talk || step.kind == Kind::race;
      audit.excused = audit.excused || (named && gives_result);
    }
  }

  tw::Random random_;
  std::vector<Build> builds_;
  tw::Scheduler scheduler_;
  std::unique_ptr<Game> game_;
};

void play_chains(int count) {
  Totals totals;
  stage() = {};
  for (int seed = 0; seed != count; ++seed) {
    CAPTURE(seed);
    Chain{static_cast<std::uint64_t>(seed)}.play(totals);
    REQUIRE(stage().misreads == 0);
  }
  CAPTURE(totals.effects, totals.reported, totals.suspended, stage().reads);
  CHECK(totals.effects > 3 * count);
  CHECK(totals.reported < totals.effects / 10);
  CHECK((totals.suspended > 0 && totals.suspended < count / 5));
  CHECK(stage().reads > count);
}

}  // namespace

TEST_CASE("in any order of builds no effect runs twice, none is skipped in silence, and no type is misread") {
  play_chains(300);
}

TEST_CASE("the same holds for 10,000 chains of patches", "[.chains]") { play_chains(10'000); }
