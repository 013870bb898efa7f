#include "script/step_lookup.hpp"

#include <algorithm>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>
#include <tickweave/gameplay/script/detail/review.hpp>

namespace tickweave::detail {
namespace {

using BookEntry = StepBook::Entry;

/// Where another build keeps a step.
struct Place {
  StepBook* book;  // Null if that quest has no records at all.
  std::string quest;
  std::string name;
};

template <class Predicate>
BookEntry* first_entry(StepBook* book, const std::string& name, Predicate wanted) {
  if (book == nullptr) return nullptr;
  for (auto at = book->entries.lower_bound(name); at != book->entries.end() && at->first == name; ++at) {
    if (wanted(at->second)) return &at->second;
  }
  return nullptr;
}

bool unclaimed(const BookEntry& entry) { return entry.claim == Claim::none; }
bool claimed_as_own(const BookEntry& entry) { return entry.claim == Claim::as_own_name; }

std::vector<Place> former_places(const StepScope& scope, const StepName& name) {
  std::vector<Place> places;
  if (name.former.empty() && !scope.moved) return places;
  const std::string prefixed = scope.prefix + name.name;
  const auto add_in = [&](const std::string& quest, const std::string& step) {
    if (scope.book != &scope.run->book)
      throw Misuse{"step '" + prefixed + "' is in a repeat, so it cannot use was_in()"};
    QuestRun* const other = scope.run->runner->table.find(quest);
    if (other != scope.run || step != prefixed)
      places.push_back({other != nullptr ? &other->book : nullptr, quest, step});
  };
  std::vector<std::string> names{prefixed};
  for (const StepName::Former& former : name.former) {
    if (!former.quest.empty()) {
      add_in(former.quest, former.step.empty() ? prefixed : former.step);
    } else if (former.step != name.name) {
      places.push_back({scope.book, {}, names.emplace_back(scope.prefix + former.step)});
    }
  }
  for (const StepScope* inner = &scope; inner->moved; inner = &inner->owner->scope()) {
    const std::size_t known = names.size();
    for (const std::string& old : inner->owner->spec().former_prefixes) {
      for (std::size_t at = 0; at != known; ++at) {
        const std::string full = inner->owner->scope().prefix + old + names[at].substr(inner->prefix.size());
        places.push_back({scope.book, {}, names.emplace_back(full)});
      }
    }
  }
  // A step was wherever the steps that hold it were.
  for (const StepScope* outer = &scope; outer->moved; outer = &outer->owner->scope()) {
    for (const StepName::Former& former : outer->owner->spec().name.former) {
      if (former.quest.empty()) continue;
      for (const std::string& step : names) add_in(former.quest, step);
    }
  }
  return places;
}

// If a patch has merged two steps, one that is done counts for both.
StepRecord* record_in(const std::vector<Place>& places, const StepScope& scope) {
  StepRecord* best = nullptr;
  for (const Place& place : places) {
    const BookEntry* const entry = first_entry(
        place.book, place.name, [&](const BookEntry& any) { return place.book != scope.book || unclaimed(any); });
    if (entry != nullptr && (best == nullptr || (entry->record->done() && !best->done()))) best = entry->record.get();
  }
  return best;
}

BookEntry* entry_in(const Place& place, const StepRecord* record) {
  return first_entry(place.book, place.name, [record](const BookEntry& entry) { return entry.record.get() == record; });
}

BookEntry& add_entry(StepBook& book, const std::string& name, const Ref<StepRecord>& record) {
  return book.entries.emplace(name, BookEntry{record})->second;
}

// Format 1 dropped the records of a quest that ended, so an effect that was there may have run.
bool may_have_run(const std::vector<Place>& places, const QuestTable& table) {
  return std::ranges::any_of(places, [&](const Place& place) {
    const QuestRun* const quest = place.quest.empty() ? nullptr : table.find(place.quest);
    return quest != nullptr && quest->steps_lost;
  });
}

void refuse_name_in_use(const StepScope& scope, const std::string& name, const std::vector<Place>& places) {
  for (const Place& place : places) {
    if (first_entry(place.book, place.name, claimed_as_own) == nullptr) continue;
    throw Misuse{"step '" + name + "' of quest '" + scope.run->id + "' was '" + place.name +
                 "', but an earlier step has that name now, and takes its record in old saves. Give that another name"};
  }
}

void enter_former_names(const StepScope& scope, const std::vector<Place>& places, const Ref<StepRecord>& record) {
  QuestRun& run = *scope.run;
  const bool may_change = !run.surveying;
  if (may_change && !record->sharing)
    record->sharing = std::make_unique<Sharing>(Sharing{run.runner->table.next_sharing++, {}});
  for (Place place : places) {
    if (may_change && place.book == nullptr) place.book = &run.runner->find_or_add(place.quest).book;
    BookEntry* entry = entry_in(place, record.get());
    if (may_change && entry == nullptr) entry = &add_entry(*place.book, place.name, record);
    if (entry != nullptr && place.book == scope.book) entry->claim = Claim::as_former_name;
    if (may_change && place.book != scope.book) record->sharing->quest = run.id;
  }
}

}  // namespace

void before_change(QuestRun& run) {
  if (run.surveying || !std::exchange(run.unchanged_by_load, false)) return;
  const Review ahead = survey(run);
  if (ahead.problem.empty()) return;
  run.note_problem(ahead.problem);
  throw QuestHalt{};
}

Ref<StepRecord> take_record(const StepScope& scope, const StepName& name, const std::string& prefixed, StepKind kind) {
  QuestRun& run = *scope.run;
  BookEntry* own =
      first_entry(scope.book, prefixed, [](const BookEntry& entry) { return entry.claim != Claim::as_former_name; });
  if (own != nullptr && (claimed_as_own(*own) || (own->record->running && !run.surveying))) {
    throw Misuse{
        "quest '" + run.id + "' reached step '" + prefixed +
        "' twice. Give each step its own name; write a loop with q.repeat(), and give a sub-quest that is used "
        "twice a .prefix()"};
  }
  const std::vector<Place> places = former_places(scope, name);
  refuse_name_in_use(scope, prefixed, places);
  StepRecord* const found = own != nullptr ? own->record.get() : record_in(places, scope);
  if (found == nullptr && scope.review != nullptr) return {};
  if (found != nullptr && found->running && !run.surveying)
    throw Misuse{"step '" + prefixed + "' of quest '" + run.id + "' is still under way where it was before"};

  const auto is_entered = [found](const Place& place) { return entry_in(place, found) != nullptr; };
  if (own == nullptr || !std::ranges::all_of(places, is_entered)) before_change(run);
  const Ref<StepRecord> record = found != nullptr ? Ref{*found} : make_ref<StepRecord>(kind);
  if (found == nullptr && kind == StepKind::once && may_have_run(places, run.runner->table)) {
    record->state = StepState::done;
    run.notes.skipped.push_back(prefixed);
  }
  if (own == nullptr && !run.surveying) own = &add_entry(*scope.book, prefixed, record);
  if (own != nullptr) own->claim = Claim::as_own_name;
  if (!places.empty()) enter_former_names(scope, places, record);
  return record;
}

const StepRecord* peek_record(const StepScope& scope, const StepName& name) {
  const BookEntry* const own = scope.prefix.empty() ? first_entry(scope.book, name.name, unclaimed)
                                                    : first_entry(scope.book, scope.prefix + name.name, unclaimed);
  return own != nullptr ? own->record.get() : record_in(former_places(scope, name), scope);
}

const StepBook::Entry* entry_named(const StepScope& scope, const std::string& name) {
  return first_entry(scope.book, scope.prefix + name, [](const BookEntry&) { return true; });
}

}  // namespace tickweave::detail
