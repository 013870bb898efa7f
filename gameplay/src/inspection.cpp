#include <algorithm>
#include <ranges>
#include <tickweave/gameplay/inspection.hpp>

#include "save/tree_builder.hpp"

namespace tickweave {
namespace {

using detail::NameTable;

struct Boxed {
  void sync(Archive& archive) { archive("value", value); }
  detail::Encoded value;
};

// Encoding adds names, and those of a game are in its saves. So `names` is a copy.
SaveNode node_of(std::string name, Bytes encoded, NameTable& names) {
  detail::TreeBuilder builder{names};
  const Result<> walked = walk_fields(detail::encode(Boxed{{std::move(encoded)}}, names), names, builder);
  SaveNode node = walked ? std::move(builder.root.members.front()) : SaveNode{"", walked.error().message};
  node.name = std::move(name);
  return node;
}

// A tw::Actors is saved as its counter and two lists. This names each actor by its serial number instead.
void list_actors_in(SaveNode& node) {
  if (node.members.size() == 3 && node.members[1].name == "serials" && node.members[2].name == "actors") {
    const std::vector<SaveNode> serials = std::move(node.members[1].members);
    std::vector<SaveNode> actors = std::move(node.members[2].members);
    auto actor = actors.begin();
    for (const SaveNode& serial : serials) {
      if (serial.value != "0" && actor != actors.end()) actor++->name = '[' + serial.value + ']';
    }
    node.value = actors.empty() ? "[]" : "";
    node.members = std::move(actors);
  }
  for (SaveNode& member : node.members) list_actors_in(member);
}

ActorView view_of_actor(detail::Mind& mind, NameTable& names) {
  if (mind.actor_type() == detail::type_name<NoActor>()) return {};
  ActorView view{detail::portable_name(mind.actor_type()),
                 mind.cell ? mind.cell->id >> detail::ActorTable::slot_bits : 0};
  Bytes encoded;
  Archive archive = Archive::saving_to(encoded, names);
  mind.sync_actor(archive);
  if (!encoded.empty()) view.fields = node_of("fields", std::move(encoded), names);
  return view;
}

// In a save, each entry of a journal is an object of one member.
BehaviourView view_of_behaviour(const std::string& name, const SaveNode& saved) {
  BehaviourView view{name};
  for (const char* const part : {"arguments", "journal"}) {
    const SaveNode* const found = saved.find(part);
    for (const SaveNode& entry : found != nullptr ? std::span{found->members} : std::span<const SaveNode>{})
      view.members.push_back(entry.name.starts_with('[') && !entry.members.empty() ? entry.members.front() : entry);
  }
  return view;
}

std::string state_of(const detail::StepRecord& record) {
  switch (record.state) {
    case detail::StepState::under_way: return "under way";
    case detail::StepState::done: return "done";
    case detail::StepState::failed: return "failed";
    case detail::StepState::cancelled: return "cancelled";
    case detail::StepState::set_aside: return "set aside";
  }
  std::unreachable();
}

}  // namespace

SaveNode world_of(const GameBase& game) {
  Bytes world = game.encoded_world();
  NameTable names = game.log.state().names;
  SaveNode tree = node_of("world", std::move(world), names);
  list_actors_in(tree);
  return tree;
}

std::vector<ActorView> actors_of(const GameBase& game) {
  SaveGame save = game.save();
  save.history = {};
  const SaveNode tree = tree_of(save).value_or(SaveNode{});
  const SaveNode* const behaviours = tree.find("behaviours");
  if (behaviours == nullptr) return {};

  NameTable names = game.log.state().names;
  std::vector<ActorView> actors;
  std::map<std::pair<const void*, std::string_view>, std::size_t>
      places;  // An actor may be the first member of another.
  auto saved = behaviours->find("running")->members.begin();
  for (detail::Mind& mind : game.behaviour_runner().minds()) {
    const auto [place, is_new] = places.try_emplace({mind.actor, mind.actor_type()}, actors.size());
    if (is_new) actors.push_back(view_of_actor(mind, names));
    actors[place->second].behaviours.push_back(view_of_behaviour(mind.script->name, *saved++));
  }
  return actors;
}

std::vector<StepView> steps_of(const GameBase& game, std::string_view quest) {
  detail::QuestRun* const run = game.quest_runner().table.find(quest);
  if (run == nullptr) return {};
  std::map<std::uint64_t, StepView> by_order;
  run->book.each([&](const std::string& name, const detail::StepBook::Entry& entry) {
    const auto [place, is_new] = by_order.try_emplace(entry.record->order);
    if (is_new || entry.claim == detail::Claim::as_own_name)
      place->second = {name, name_of(entry.record->kind), state_of(*entry.record)};
  });
  return by_order | std::views::values | std::ranges::to<std::vector>();
}

std::vector<EventView> latest_events_of(const GameBase& game, std::size_t count) {
  const SaveGame save = game.save();
  EntryId last = 0;
  for (const auto& section : save.history.sections) last = std::max(last, section.entries.last_id());

  NameTable names = game.log.state().names;
  std::vector<EventView> events;
  for (const auto& section : save.history.sections) {
    section.entries.each_from(last - std::min<EntryId>(last, count) + 1, [&](const detail::SavedEntry& entry) {
      events.push_back({entry.id, entry.time, node_of(section.name, Bytes{entry.event}, names)});
    });
  }
  std::ranges::sort(events, {}, &EventView::id);
  return events;
}

}  // namespace tickweave
