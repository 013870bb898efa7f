#pragma once

#include <tickweave/gameplay/script/detail/quest_run.hpp>
#include <unordered_map>

namespace tickweave {

struct QuestInfo {
  std::string id;
  std::string title;
  QuestStatus status = QuestStatus::unstarted;
  std::vector<Objective> objectives;  ///< In the order they began.
  std::string problem;                ///< Why it is suspended, with the step's name.
};

/// The quests of one Game. Destroying it unloads them, which runs no failure or abandon logic.
class QuestBook {
public:
  QuestBook(const Clock& clock, GameLog& log, std::shared_ptr<const detail::QuestScripts> scripts, void* game);
  QuestBook(const QuestBook&) = delete;
  QuestBook& operator=(const QuestBook&) = delete;
  ~QuestBook();

  /// Runs a quest to its first wait. False, with nothing done, if it has been started before.
  /// Throws Misuse if the catalog has no such script.
  bool start(std::string_view script) { return start(script, script); }

  /// Starts one of many quests that share a script.
  bool start(std::string_view id, std::string_view script);

  /// Starts a quest that has ended afresh, rewards included. False if it has not ended.
  bool restart(std::string_view id);

  /// False unless it was active or suspended.
  bool abandon(std::string_view id);

  [[nodiscard]] QuestStatus status(std::string_view id) const;
  [[nodiscard]] QuestInfo info(std::string_view id) const;

  /// Every quest that was ever started, in the order they first were.
  [[nodiscard]] std::vector<QuestInfo> list() const;

  /// Changes whenever list() may have, other than by a delay's progress. A HUD can skip its work until then.
  /// It says nothing of another book, such as that of a game which was just loaded.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }

  /// Whether a `play` step is under way, which a load would start again.
  [[nodiscard]] bool playing() const;

  /// Told of each step that begins or is done, other than by being restored.
  std::function<void(const std::string& quest, const std::string& step, bool done)> on_step;

  // The rest serves steps and saves.

  [[nodiscard]] bool loading() const { return loading_; }
  [[nodiscard]] bool running() const { return effects_running_ > 0; }
  [[nodiscard]] std::uint64_t next_order() const { return next_order_; }
  [[nodiscard]] GameLog& log() const { return *log_; }
  [[nodiscard]] const detail::QuestRun* find(std::string_view id) const;
  void end(detail::QuestRun& run, QuestStatus status);

  /// Loading reads the records. resume() then runs the quests up to where they were.
  void sync(Archive& archive);
  void resume();

private:
  friend detail::LiveStep;

  static Task<> supervise(detail::Ref<detail::QuestRun> run, Task<> script);
  void begin(std::size_t place, std::string id, std::string script);
  void launch(detail::QuestRun& run);
  void suspend(detail::QuestRun& run);

  Clock clock_;
  GameLog* log_;
  std::shared_ptr<const detail::QuestScripts> scripts_;
  void* game_;
  std::vector<detail::Ref<detail::QuestRun>> runs_;
  std::unordered_map<std::string, std::size_t> places_;
  std::uint64_t next_order_ = 1;
  std::uint64_t edition_ = 1;
  int effects_running_ = 0;
  bool loading_ = false;
};

}  // namespace tickweave
