#pragma once

#include <list>
#include <tickweave/gameplay/script/detail/quest_run.hpp>
#include <unordered_map>

namespace tickweave::detail {

/// All that is saved of a game's quests. It runs nothing.
class QuestTable {
public:
  using Runs = std::list<Ref<QuestRun>, PoolAllocator<Ref<QuestRun>>>;

  /// By its id or a former one. Null if there is none.
  [[nodiscard]] QuestRun* find(std::string_view id) const;
  [[nodiscard]] QuestStatus status(std::string_view id) const;

  /// False if one of its ids is taken.
  bool add(std::string id, const Ref<QuestRun>& run);

  /// Gives a quest the names that its script has now, and keeps those that it had.
  void name_after(QuestRun& run, const QuestScript& script);

  /// Puts a quest with the same names and parameters, and no history, in its place.
  Ref<QuestRun> renew(const QuestRun& run);

  void move_to_end(const QuestRun& run);
  void forget(const QuestRun& run);

  /// In the order they were first started.
  [[nodiscard]] const Runs& runs() const { return runs_; }

  void sync(Archive& archive);

  std::uint64_t next_order = 1;    // For the next step that begins.
  std::uint64_t next_sharing = 1;  // For the next record that gets a second name.

private:
  void drop_moved_steps(const QuestRun& run);

  Runs runs_;
  std::unordered_map<std::string, Runs::iterator> places_;
};

}  // namespace tickweave::detail
