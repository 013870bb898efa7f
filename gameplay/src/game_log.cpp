#include <algorithm>
#include <map>
#include <tickweave/gameplay/game_log.hpp>

namespace tickweave {
namespace detail {

/// Loaded entries, as bytes. When their type is first used, those that decode move to its topic.
class LogState::LoadedTopic final : public TopicOf<SavedEntry> {
public:
  using TopicOf::TopicOf;

  const void* take_undelivered() override {
    TopicOf::take_undelivered();
    return nullptr;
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
    const Ref<Topic> added{make(*clock->runtime)};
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
  const auto leftovers = make_ref<LoadedTopic>(*clock->runtime, loaded.name);
  std::size_t next_pending = pending_.first();
  for (std::size_t at = loaded.entries.first(); at != loaded.entries.end(); ++at) {
    SavedEntry& entry = loaded.entries[at];
    const bool delivered = entry.id < first_undelivered;
    Undelivered moved{&typed, 0, entry.id};
    if (!typed.adopt(entry, delivered, moved.hash)) {
      leftovers->restore(std::move(entry), delivered);
      moved.topic = leftovers.get();
    }
    if (delivered) continue;
    while (pending_[next_pending].topic != &loaded) ++next_pending;
    pending_[next_pending] = moved;
  }
  if (!leftovers->entries.empty()) {
    problems.push_back(std::to_string(leftovers->entries.size()) + " saved '" + loaded.name +
                       "' events no longer decode");
  }
  std::erase(loaded_, &loaded);
  *std::ranges::find(topics_, static_cast<Topic*>(&loaded), &Ref<Topic>::get) = *leftovers;
}

bool LogState::deliver() {
  constexpr std::size_t lookahead = 6;
  Runtime& runtime = *clock->runtime;
  const std::size_t end = pending_.end();
  const bool any = !closed && !pending_.empty();
  const auto waiters_at = [this](std::size_t at) -> const WaitQueue& {
    return pending_[at].topic->waiters(Tier::task).queue_of(pending_[at].hash);
  };
  for (std::size_t slots_fetched = pending_.first(), waits_fetched = slots_fetched;
       !closed && pending_.first() != end;) {
    for (; slots_fetched < std::min(end, pending_.first() + (2 * lookahead)); ++slots_fetched)
      waiters_at(slots_fetched).fetch_slots();
    for (; waits_fetched < std::min(end, pending_.first() + lookahead); ++waits_fetched)
      waiters_at(waits_fetched).fetch_waits();
    const Undelivered next = pending_.front();
    pending_.pop();
    first_undelivered = next.id + 1;
    const void* const entry = next.topic->take_undelivered();
    if (entry == nullptr) continue;
    const std::uint64_t newer = runtime.next_order;
    for (const Tier tier : {Tier::quest, Tier::task}) {
      WaiterIndex& waiters = next.topic->waiters(tier);
      if (!waiters.empty()) waiters.deliver(runtime, entry, next.hash, newer, next.topic->name);
    }
    runtime.run_woken();
  }
  return any;
}

void LogState::tidy() {
  for (const Ref<Topic>& topic : topics_) topic->forget_before(clock->now - retention);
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
  next_id = image.next_id;
  retention = std::max(image.retention, Duration{});
  first_undelivered = image.first_undelivered;
  std::vector<Undelivered> undelivered;
  for (LogImage::Section& section : image.sections) {
    if (!loaded_.empty() && loaded_.back()->name >= section.name) return fail("its log's sections are out of order");
    const auto topic = make_ref<LoadedTopic>(*clock->runtime, section.name);
    topics_.emplace_back(*topic);
    loaded_.push_back(topic.get());
    EntryId last = 0;
    for (SavedEntry& entry : section.entries) {
      if (entry.id <= std::exchange(last, entry.id) || entry.id >= next_id)
        return fail("its log's entries are out of order");
      const bool delivered = entry.id < first_undelivered;
      if (!delivered) undelivered.push_back({topic.get(), 0, entry.id});
      topic->restore(std::move(entry), delivered);
    }
  }
  std::ranges::sort(undelivered, {}, &Undelivered::id);
  if (std::ranges::adjacent_find(undelivered, {}, &Undelivered::id) != undelivered.end())
    return fail("its log repeats an id");
  for (const Undelivered& entry : undelivered) pending_.push(Undelivered{entry});
  return {};
}

}  // namespace detail

GameLog::GameLog(const Clock& clock) : state_(detail::make_ref<detail::LogState>(clock.state())) {
  clock.state().runtime->add_source(*state_, detail::Source::Phase::log);
}

void GameLog::set_retention(AnyDuration time) { state_->retention = std::max<Duration>(time, {}); }

}  // namespace tickweave
