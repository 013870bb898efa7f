#pragma once

#include <tickweave/gameplay/script/detail/quest_run.hpp>
#include <unordered_map>

namespace tickweave::detail {

/// All that is saved of a game's quests. It runs nothing.
class QuestTable {
public:
  /// Null if there is none with that id.
  [[nodiscard]] QuestRun* find(std::string_view id) const;
  [[nodiscard]] QuestStatus status(std::string_view id) const;

  /// Adds a quest with no records, in the place of any earlier one of that id.
  Ref<QuestRun> add(std::string id, std::string script);

  /// In the order they were first started.
  [[nodiscard]] const std::vector<Ref<QuestRun>>& runs() const { return runs_; }

  void sync(Archive& archive);

  std::uint64_t next_order = 1;  // For the next step that begins.

private:
  std::vector<Ref<QuestRun>> runs_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace tickweave::detail
