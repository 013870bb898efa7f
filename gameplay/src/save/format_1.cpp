#include "save/format_1.hpp"

#include <algorithm>

#include "save/game_state.hpp"

namespace tickweave::detail {
namespace {

struct OldEntry {
  EntryId id = 0;
  Duration time{};
  Bytes event;
  void sync(Archive& archive) { archive(id, time, event); }
};

struct OldSection {
  std::string name;
  std::vector<OldEntry> entries;
  void sync(Archive& archive) { archive(name, entries); }
};

struct OldLog {
  LogPosition position;
  std::vector<OldSection> sections;
  void sync(Archive& archive) {
    position.sync(archive);
    archive(sections);
  }
};

struct OldStep;
using OldSteps = std::map<std::string, OldStep>;

struct OldStep {
  StepKind kind = StepKind::event;
  bool done = false;
  bool under_way = false;
  std::uint64_t order = 0;
  std::int64_t number = 0;  // A count, a time, a pass, a log id or an order, by its kind.
  std::string result_type;  // For a race, "found" if its winner had moved.
  Bytes result;             // For a race, its winner's name, and for a repeat its state.
  std::unique_ptr<OldSteps> pass;

  void sync(Archive& archive) {
    archive(kind, done, under_way, order, number, result_type, result, pass);
    if (kind > StepKind::reached || number < 0) archive.refuse("a step's kind or progress is out of range");
  }
};

struct OldQuest {
  std::string id;
  std::string script;
  QuestStatus status = QuestStatus::active;
  EntryId ended_entry = 0;
  OldSteps steps;

  void sync(Archive& archive) {
    archive(id, script, status, ended_entry);
    if (status == QuestStatus::active) archive(steps);
    if (status != QuestStatus::active && !has_ended(status)) archive.refuse("a quest's status is out of range");
  }
};

struct OldQuests {
  std::uint64_t next_order = 1;
  std::vector<OldQuest> quests;
  void sync(Archive& archive) { archive(next_order, quests); }
};

struct OldState {
  ClockReading clock;
  Random random;
  Bytes world;
  OldLog log;
  void sync(Archive& archive) {
    clock.sync(archive);
    archive(random, world, log);
  }
};

StepState state_of(const OldStep& old) {
  if (old.done) return StepState::done;
  if (old.kind == StepKind::once) return StepState::failed;
  return old.under_way ? StepState::under_way : StepState::cancelled;
}

StepBook book_of(const OldSteps& steps);

Ref<StepRecord> record_of(const OldStep& old) {
  auto record = make_ref<StepRecord>(old.kind);
  record->state = state_of(old);
  record->order = old.order;
  if (record->state == StepState::failed) record->failure = "its message was not saved";
  const SavedValue result =
      old.result.empty() ? SavedValue{} : SavedValue{old.result_type, {PooledBytes{wrap_packed(old.result)}}};
  if (old.kind != StepKind::race && old.kind != StepKind::repeat) record->result = result;

  const auto number = static_cast<std::uint64_t>(old.number);
  switch (old.kind) {
    case StepKind::count: std::get<EventProgress>(record->progress).tally.total = old.number; break;
    case StepKind::delay: record->progress = DelayProgress{Duration{old.number}}; break;
    case StepKind::outcome: record->progress = OutcomeProgress{{}, number}; break;
    case StepKind::race:
      if (old.done) record->progress = RaceProgress{{old.result}, number, old.result_type == "found"};
      break;
    case StepKind::repeat:
      record->progress =
          RepeatProgress{old.number, result, old.pass ? std::make_unique<StepBook>(book_of(*old.pass)) : nullptr};
      break;
    default: break;
  }
  return record;
}

StepBook book_of(const OldSteps& steps) {
  StepBook book;
  for (const auto& [name, old] : steps) book.entries.emplace(name, StepBook::Entry{record_of(old)});
  return book;
}

Ref<QuestRun> run_of(const OldQuest& old) {
  auto run = make_ref<QuestRun>();
  run->script_name = old.script;
  run->status = old.status;
  run->ended_entry = old.ended_entry;
  run->steps_lost = has_ended(old.status);
  if (has_ended(old.status)) run->endings.push_back(old.status);
  run->book = book_of(old.steps);
  return run;
}

}  // namespace

// What the game wrote stays packed, since only the game knows its types: the world, the results and the events.
Result<SaveGame> save_from_format_1(SaveInfo info, std::string_view state) try {
  OldState old;
  OldQuests old_quests;
  Archive archive = Archive::loading_from(state);
  archive(old, old_quests);
  if (const Result<> read = archive.finish(); !read) return fail(read.error());

  QuestTable quests;
  quests.next_order = old_quests.next_order;
  for (const OldQuest& quest : old_quests.quests) {
    if (!quests.add(quest.id, run_of(quest))) return fail("two quests have the same id");
  }
  NameTable names;
  const GameState migrated{old.clock, old.random, {wrap_packed(old.world)}, old.log.position, &quests};
  SaveGame save{std::move(info), encode(migrated, names)};
  save.names = names.encoded();
  for (const OldSection& section : old.log.sections) {
    EntryPages pages;
    for (const OldEntry& entry : section.entries) {
      if (entry.id <= pages.entries().last_id()) return fail("its log's entries are out of order");
      pages.add({entry.id, entry.time, wrap_packed(entry.event)});
    }
    save.history.sections.push_back({section.name, pages.share()});
  }
  return save;
} catch (const Misuse& too_deep) {
  return fail(too_deep.what());
}

}  // namespace tickweave::detail
