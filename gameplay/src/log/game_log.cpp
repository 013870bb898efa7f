#include <algorithm>
#include <map>
#include <tickweave/gameplay/log/game_log.hpp>

namespace tickweave {
namespace detail {

/// Loaded entries, as bytes. When their type is first used, those that decode move to its topic.
class LogState::LoadedTopic final : public TopicOf<SavedEntry> {
public:
  using TopicOf::TopicOf;

  Undelivered adopt(const SavedEntry& saved) override {
    entries.push(SavedEntry{saved});
    return {this, nullptr, 0, saved.id};
  }

  void save(std::vector<SavedEntry>& saved) const override {
    for (std::size_t at = entries.first(); at != entries.end(); ++at) saved.push_back(entries[at]);
  }
};

LogState::LogState(ClockState& timing) : clock(timing) {}

LogState::~LogState() = default;

Topic& LogState::find_or_add(const void* tag, Factory make, bool saved) {
  auto place = std::ranges::lower_bound(known_, tag, std::less{}, &Known::tag);
  if (place == known_.end() || place->tag != tag) {
    const Ref<Topic> added{make()};
    const auto same_name = [&](const Known& other) { return other.saved && other.topic->name == added->name; };
    if (saved && std::ranges::any_of(known_, same_name))
      throw Misuse{"two event types are named '" + added->name + "'"};
    topics_.push_back(added);
    place = known_.insert(place, {tag, added.get(), saved});
    const auto loaded = std::ranges::find(loaded_, added->name, &Topic::name);
    if (saved && loaded != loaded_.end()) adopt_loaded(**loaded, *added);
  }
  recent_[reinterpret_cast<std::uintptr_t>(tag) % recent_.size()] = *place;
  return *place->topic;
}

void LogState::adopt_loaded(LoadedTopic& loaded, Topic& typed) {
  const auto leftovers = make_ref<LoadedTopic>(loaded.name);
  for (std::size_t at = loaded.entries.first(); at != loaded.entries.end(); ++at) {
    const SavedEntry& entry = loaded.entries[at];
    Undelivered moved = typed.adopt(entry);
    if (moved.entry == nullptr) moved = leftovers->adopt(entry);
    const auto pending = std::ranges::lower_bound(pending_, entry.id, {}, &Undelivered::id);
    if (pending != pending_.end() && pending->id == entry.id && pending->topic == &loaded) *pending = moved;
  }
  if (!leftovers->entries.empty()) {
    problems.push_back(std::to_string(leftovers->entries.size()) + " saved '" + loaded.name +
                       "' events no longer decode");
  }
  std::erase(loaded_, &loaded);
  *std::ranges::find(topics_, static_cast<Topic*>(&loaded), &Ref<Topic>::get) = *leftovers;
}

bool LogState::deliver() {
  constexpr std::size_t lookahead = 8;
  Runtime& runtime = *clock->runtime;
  const std::size_t end = closed ? 0 : pending_.size();
  const auto waiters = [this, end](std::size_t at) -> const WaitQueue& {
    const Undelivered& ahead = pending_[std::min(at, end - 1)];
    return ahead.topic->tasks->queue_of(ahead.hash);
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
    tasks.deliver(runtime, entry, hash, newer, topic->name);
    runtime.run_woken();
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(end));
  return end != 0;
}

void LogState::tidy() {
  for (const Ref<Topic>& topic : topics_) topic->forget_before(clock->now - retention, first_undelivered);
}

LogImage LogState::save() const {
  std::map<std::string_view, std::vector<SavedEntry>> by_name;
  for (const Ref<Topic>& topic : topics_) topic->save(by_name[topic->name]);

  LogImage image{.next_id = next_id, .first_undelivered = next_id, .retention = retention, .sections = {}};
  for (auto& [name, entries] : by_name) {
    if (entries.empty()) continue;
    if (!std::ranges::is_sorted(entries, {}, &SavedEntry::id)) std::ranges::sort(entries, {}, &SavedEntry::id);
    // Counting only saved entries keeps the image the same whether or not unsaved ones were pending.
    const auto undelivered = std::ranges::lower_bound(entries, first_undelivered, {}, &SavedEntry::id);
    if (undelivered != entries.end()) image.first_undelivered = std::min(image.first_undelivered, undelivered->id);
    image.sections.push_back({std::string{name}, std::move(entries)});
  }
  return image;
}

Result<> LogState::restore(LogImage image) {
  if (image.next_id > max_saved_counter) return fail("its log's next id is out of range");
  next_id = image.next_id;
  retention = std::max(image.retention, Duration{});
  first_undelivered = image.first_undelivered;
  for (LogImage::Section& section : image.sections) {
    if (!loaded_.empty() && loaded_.back()->name >= section.name) return fail("its log's sections are out of order");
    const auto topic = make_ref<LoadedTopic>(section.name);
    topics_.emplace_back(*topic);
    loaded_.push_back(topic.get());
    EntryId last = 0;
    for (SavedEntry& entry : section.entries) {
      if (entry.id <= std::exchange(last, entry.id) || entry.id >= next_id)
        return fail("its log's entries are out of order");
      const Undelivered added = topic->adopt(entry);
      if (entry.id >= first_undelivered) pending_.push_back(added);
    }
  }
  std::ranges::sort(pending_, {}, &Undelivered::id);
  if (std::ranges::adjacent_find(pending_, {}, &Undelivered::id) != pending_.end())
    return fail("its log repeats an id");
  return {};
}

}  // namespace detail

GameLog::GameLog(const Clock& clock) : state_(detail::make_ref<detail::LogState>(clock.state())) {
  clock.state().runtime->add_source(*state_, detail::Source::Phase::log);
}

void GameLog::set_retention(AnyDuration time) { state_->retention = std::max<Duration>(time, {}); }

}  // namespace tickweave
