#include "checks/explorer/step_map.hpp"

#include <algorithm>

namespace tickweave::detail {
namespace {

// Each repeat has step names of its own.
std::string pass_of(const StepScope& scope) {
  if (scope.owner == nullptr) return {};
  const std::string outer = pass_of(scope.owner->scope());
  return scope.owner->record().kind == StepKind::repeat ? outer + scope.owner->name() + '\n' : outer;
}

/// A choice's answer, a bool or a race's winner. Otherwise nothing.
std::string result_as_text(const StepRecord& record, bool is_choice, NameTable& names) {
  if (record.kind == StepKind::race && record.done()) return std::get<RaceProgress>(record.progress).winners.back();
  if (is_choice) return record.result.as<std::string>(names).value_or("");
  if (starts_with(record.result.value.bytes, Tag::yes)) return "true";
  return starts_with(record.result.value.bytes, Tag::no) ? "false" : "";
}

}  // namespace

StepMap::StepMap(Player& player) : player_(&player) {
  player.trial.probe.on_step = [this](const LiveStep& step) { note(step); };
}

void StepMap::watch(Replay move) {
  move_ = std::move(move);
  move_();
  note_endings();
}

std::size_t StepMap::find_or_add(const std::string& path, Node node) {
  const auto [place, is_new] = numbers_.try_emplace({node.script, path}, nodes_.size());
  if (is_new) nodes_.emplace_back(std::move(node)).first_seen = move_;
  if (!forcing_) nodes_[place->second].reached = true;
  return place->second;
}

std::size_t StepMap::node_of(const LiveStep& step) {
  const LiveStep* const owner = step.scope().owner;
  return find_or_add(pass_of(step.scope()) + step.name(),
                     {.script = step.run().script_name,
                      .name = step.name(),
                      .kind = step.record().kind,
                      .owner = owner != nullptr ? std::optional{node_of(*owner)} : std::nullopt,
                      .is_choice = !step.spec().options.empty(),
                      .quest = step.run().id});
}

void StepMap::note(const LiveStep& step) {
  const std::size_t number = node_of(step);
  Node& node = nodes_[number];
  for (const ChoiceOption& option : step.spec().options) {
    if (!option.text.empty()) node.results.try_emplace(option.id, false);
  }
  if (!step.done()) {
    const LiveStep* const owner = step.scope().owner;
    if (owner == nullptr || !is_group(owner->record().kind)) link(step.scope(), pass_of(step.scope()), number);
    return;
  }
  if (node.kind == StepKind::once && !node.done) note_effect(step);
  node.done = node.done || !forcing_;
  const std::string result =
      node.kind == StepKind::race ? "" : result_as_text(step.record(), node.is_choice, step.names());
  if (!node.is_choice && !result.empty()) node.results.insert({{"true", false}, {"false", false}});
  if (!result.empty() && !forcing_) node.results[result] = true;
}

void StepMap::note_effect(const LiveStep& step) {
  auto& names = effects.emplace_back();
  for (const Ref<QuestRun>& run : player_->trial.runs()) {
    run->book.each([&](const std::string& name, const StepBook::Entry& entry) {
      if (entry.record.get() != &step.record()) return;
      names.emplace(run->script_name, name);
      for (const std::string& script : run->former_scripts) names.emplace(script, name);
    });
  }
}

void StepMap::link(const StepScope& scope, const std::string& pass, std::size_t to) {
  const auto from = numbers_.find({scope.run->script_name, pass + scope.previous});
  const auto entry = scope.book->entries.find(scope.previous);
  if (from == numbers_.end() || entry == scope.book->entries.end() || from->second == to) return;
  // Force can take a script where no play does, but only steps that nothing else reaches are shown for that.
  if (forcing_ && nodes_[from->second].done && nodes_[to].reached) return;
  const std::string result =
      result_as_text(*entry->second.record, nodes_[from->second].is_choice, scope.run->runner->names());
  std::set<std::string>& results = edges_[{from->second, to}];
  if (!result.empty()) results.insert(result);
}

void StepMap::note_endings() {
  for (const Ref<QuestRun>& run : player_->trial.runs()) {
    if (!has_ended(run->status) || run->top.previous.empty()) continue;
    const std::string status{to_text(run->status)};
    link(run->top, {},
         find_or_add('\n' + status, {.script = run->script_name, .name = status, .kind = {}, .owner = {}}));
  }
}

void StepMap::find_unreached() {
  // A repeat or a recursion can make up names without end.
  const std::size_t most = nodes_.size() + 1000;
  forcing_ = true;
  for (std::size_t number = 0; number < std::min(nodes_.size(), most); ++number) force(number);
  forcing_ = false;
}

void StepMap::force(std::size_t number) {
  const Node node = nodes_[number];
  if (!node.kind || holds_others(*node.kind)) return;
  Player* const player = player_;
  const auto complete = [&](const std::string& option) {
    watch([=] {
      node.first_seen();
      player->force(node.quest, node.name, option);
    });
  };
  if (!node.done && !node.is_choice && !is_instant(*node.kind)) complete({});
  for (const auto& [result, came] : node.results) {
    if (came) continue;
    if (node.is_choice) {
      complete(result);
      continue;
    }
    watch([=, value = result == "true"] {
      QuestProbe& probe = player->trial.probe;
      const auto outer = probe.overrules;
      probe.overrules = [&](const LiveStep& step, bool given) {
        if (step.run().id == node.quest && step.name() == node.name) return value;
        return outer ? outer(step, given) : given;
      };
      node.first_seen();
      probe.overrules = player->trial.runner().probe.overrules = outer;
    });
  }
}

void StepMap::fill_in(ExploreReport& report, const std::vector<std::string>& endless) const {
  std::set<std::string> unfinished;
  std::set<std::string> unstarted;
  for (const auto& [name, script] : player_->trial.runner().scripts->by_name) unstarted.insert(script->name);
  for (const Node& node : nodes_) {
    if (node.reached) unstarted.erase(node.script);
    if (!node.kind) continue;
    const auto end = numbers_.find({node.script, "\ndone"});
    const bool may_go_on = std::ranges::find(endless, node.quest) != endless.end();
    if (!may_go_on && (end == numbers_.end() || !nodes_[end->second].reached)) unfinished.insert(node.script);
    if (!node.reached) report.never_reached.push_back({node.script, node.name});
    if (node.reached && !node.done) report.never_done.push_back({node.script, node.name});
    for (const auto& [option, came] : node.results) {
      if (node.is_choice && node.reached && !came)
        report.never_reached.push_back({node.script, node.name + ": " + option});
    }
  }
  for (const std::string& script : unfinished) report.never_reached.push_back({script, "(its end)"});
  for (const std::string& script : unstarted) report.never_reached.push_back({script, {}});
  report.mermaid = to_mermaid(nodes_, edges_);
}

KnownSteps StepMap::known_steps() const {
  KnownSteps known;
  for (const Node& node : nodes_) {
    if (!node.kind) known[node.script];
  }
  for (const Node& node : nodes_) {
    if (node.kind && known.contains(node.script)) known[node.script].insert(node.name);
  }
  return known;
}

}  // namespace tickweave::detail
