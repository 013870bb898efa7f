#include <algorithm>
#include <tickweave/core/text.hpp>
#include <tickweave/gameplay/log/game_log.hpp>

namespace tickweave {
namespace detail {

LogState::LogState(ClockState& timing) : clock(timing) { timing.keep_awake(); }

LogState::~LogState() = default;

Topic& LogState::find_or_add(const void* tag, TypeId (*type)(), Factory make) {
  const auto place = [&] { return std::ranges::lower_bound(tagged_, tag, std::less{}, &Tagged::tag); };
  if (const auto found = place(); found != tagged_.end() && found->tag == tag) return *(recent_for(tag) = *found).topic;

  const auto typed = std::ranges::find(typed_, type(), &Typed::type);
  Topic& topic = typed != typed_.end() ? *typed->topic : add_topic(type(), make);
  recent_for(tag) = *tagged_.insert(place(), {tag, &topic});
  return topic;
}

Topic& LogState::add_topic(TypeId type, Factory make) {
  const Ref<Topic> added{make()};
  const auto same_name = [&](const Typed& other) { return other.topic->saved && other.topic->name == added->name; };
  if (added->saved && std::ranges::any_of(typed_, same_name))
    throw Misuse{"two event types are named '" + added->name + "'"};
  topics_.push_back(added);
  typed_.push_back({type, added.get()});
  const auto loaded = std::ranges::find(loaded_, added->name, &Topic::name);
  if (added->saved && loaded != loaded_.end()) adopt_loaded(**loaded, *added);
  return *added;
}

// Entries that do not decode stay in the pages, so that later saves still have them.
void LogState::adopt_loaded(Topic& loaded, Topic& typed) {
  std::erase(loaded_, &loaded);
  typed.pages = std::exchange(loaded.pages, {});
  std::size_t undecoded = 0;
  std::string cause;
  typed.pages.entries().each_from(0, [&](const SavedEntry& entry) {
    const Result<Undelivered> adopted = typed.adopt(entry, names);
    if (!adopted && undecoded++ == 0) cause = adopted.error().message;
    if (!adopted && entry.id >= first_undelivered) typed.lost = adopted.error().message;
    if (!adopted || entry.id < first_undelivered) return;
    const auto pending = std::ranges::lower_bound(pending_, entry.id, {}, &Undelivered::id);
    if (pending != pending_.end() && pending->id == entry.id) *pending = *adopted;
  });
  if (undecoded == 0) return;
  problems.push_back(std::to_string(undecoded) + " saved '" + typed.name + "' events no longer decode");
  report({problems.back() + ": " + cause});
}

bool LogState::deliver() {
  constexpr std::size_t lookahead = 8;
  Runtime& runtime = *clock->runtime;
  const std::size_t end = closed ? 0 : pending_.size();
  const auto waiters = [this, end](std::size_t at) -> const WaitQueue& {
    const Undelivered& ahead = pending_[std::min(at, end - 1)];
    const Topic& topic = *ahead.topic;
    const WaiterIndex& likely =
        topic.tasks->used() ? *topic.tasks : (topic.behaviours->used() ? *topic.behaviours : *topic.quests);
    return likely.queue_of(ahead.hash);
  };
  for (std::size_t at = 0; at != std::min(end, lookahead); ++at) waiters(at).fetch_waits();
  for (std::size_t at = 0; at != end && !closed; ++at) {
    waiters(at + (2 * lookahead)).fetch_slots();
    waiters(at + lookahead).fetch_waits();
    Topic* const topic = pending_[at].topic;
    const void* const entry = pending_[at].entry;
    const std::uint64_t hash = pending_[at].hash;
    first_undelivered = pending_[at].id + 1;
    if (entry == nullptr) continue;
    WaiterIndex& quests = *topic->quests;
    WaiterIndex& tasks = *topic->tasks;
    const std::uint64_t newer = tasks.next_order();
    if (quests.used()) quests.deliver(runtime, entry, hash, quests.next_order(), topic->name);
    if (WaiterIndex& behaviours = *topic->behaviours; behaviours.used())
      behaviours.deliver(runtime, entry, hash, behaviours.next_order(), topic->name);
    tasks.deliver(runtime, entry, hash, newer, topic->name);
    runtime.run_woken();
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(end));
  return end != 0;
}

void LogState::tidy() {
  const Duration oldest = clock->now - retention;
  for (const Ref<Topic>& topic : topics_) {
    topic->forget_before(oldest, first_undelivered);
    if (!topic->saved || !encodes_each_tick_) continue;
    topic->pages.forget_before(oldest, first_undelivered);
    try {
      topic->encode(names);
    } catch (...) {  // NOLINT(bugprone-empty-catch): a save meets the same entry, and throws
    }
  }
}

LogPosition LogState::position() const {
  // Counting only saved entries keeps it the same whether or not unsaved ones were pending.
  const auto first_saved = std::ranges::find_if(
      pending_, [this](const Undelivered& entry) { return entry.id >= first_undelivered && entry.topic->saved; });
  return {next_id, first_saved != pending_.end() ? first_saved->id : next_id, retention};
}

SavedHistory LogState::history() {
  SavedHistory history;
  for (const Ref<Topic>& topic : topics_) {
    topic->encode(names);
    if (!topic->pages.entries().empty()) history.sections.push_back({topic->name, topic->pages.share()});
  }
  std::ranges::sort(history.sections, {}, &SavedHistory::Section::name);
  return history;
}

std::uint64_t LogState::history_digest() {
  std::uint64_t sum = 0;
  for (const Ref<Topic>& topic : topics_) {
    topic->encode(names);
    sum += SavedHistory::digest_of(topic->name, topic->pages.entries());
  }
  return sum;
}

Result<> LogState::restore(const LogPosition& position, const SavedHistory& history) {
  if (position.next_id > max_saved_counter) return fail("its log's next id is out of range");
  next_id = position.next_id;
  retention = std::max(position.retention, Duration{});
  first_undelivered = std::min(position.first_undelivered, next_id);
  for (const SavedHistory::Section& section : history.sections) {
    if (!loaded_.empty() && loaded_.back()->name >= section.name) return fail("its log's sections are out of order");
    if (section.entries.last_id() >= next_id) return fail("its log's entries are out of order");
    const auto topic = make_ref<Topic>(section.name, true);
    topic->pages = EntryPages{section.entries};
    topics_.push_back(topic);
    loaded_.push_back(topic.get());
    section.entries.each_from(first_undelivered,
                              [&](const SavedEntry& entry) { pending_.push_back(*topic->adopt(entry, names)); });
  }
  std::ranges::sort(pending_, {}, &Undelivered::id);
  if (std::ranges::adjacent_find(pending_, {}, &Undelivered::id) != pending_.end())
    return fail("its log repeats an id");
  return {};
}

std::map<EntryId, Encoded> LogState::undelivered(std::string_view event) const {
  std::map<EntryId, Encoded> found;
  for (const Ref<Topic>& topic : topics_) {
    if (topic->name != event || first_undelivered == next_id) continue;
    topic->pages.entries().each_from(first_undelivered,
                                     [&](const SavedEntry& entry) { found[entry.id].bytes = entry.event; });
  }
  return found;
}

void LogState::offer_again(std::string_view event, const SavedEntry& entry) {
  const auto is_its = [event](const Typed& typed) { return typed.topic->saved && typed.topic->name == event; };
  const auto found = std::ranges::find_if(typed_, is_its);
  if (found != typed_.end()) found->topic->offer_again(entry, names, *clock->runtime);
}

std::vector<std::string> LogState::unread() const {
  std::vector<std::string> types;
  types.reserve(loaded_.size());
  for (const Topic* const topic : loaded_) types.push_back(topic->name);
  return types;
}

void refuse_forgotten(const Topic& topic) {
  throw Misuse{"the log does not keep '" + topic.name +
               "' events from so long ago. Keep them for longer with set_retention(), or ask for all that is kept with "
               "since(0s)"};
}

void refuse_long_span(Duration span, Duration retention) {
  throw Misuse{"the log keeps only the last " + to_text(retention) + ", not " + to_text(span) +
               ". Call set_retention() when the game begins"};
}

void refuse_stale_history() { throw Misuse{"a History was kept across a co_await, and its entry has since aged out"}; }

void refuse_overflowed_stream(const std::string& description) {
  throw Misuse{description + " is full, since no task reads it. Drop it, or give stream() a higher limit"};
}

}  // namespace detail

GameLog::GameLog(const Clock& clock) : state_(detail::make_ref<detail::LogState>(clock.state())) {
  clock.state().runtime->add_source(*state_, detail::Source::Phase::events);
}

void GameLog::set_retention(AnyDuration time) { state_->retention = std::max<Duration>(time, {}); }

}  // namespace tickweave
