#include "save/format_1.hpp"

#include <algorithm>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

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

struct OldState {
  GameState state;
  OldLog log;
  void sync(Archive& archive) {
    state.clock.sync(archive);
    archive(state.random, state.world, log);
  }
};

}  // namespace

Result<SaveGame> save_from_format_1(SaveInfo info, std::string_view state) {
  OldState old;
  QuestTable quests;  // Its records migrate themselves, by their version.
  Archive archive = Archive::loading_from(state);
  archive(old, quests);
  if (const Result<> read = archive.finish(); !read) return fail(read.error());

  old.state.log = old.log.position;
  SaveGame save{std::move(info), to_bytes(old.state) + to_bytes(quests)};
  for (const OldSection& section : old.log.sections) {
    EntryPages pages;
    for (const OldEntry& entry : section.entries) {
      if (entry.id <= pages.entries().last_id()) return fail("its log's entries are out of order");
      pages.add({entry.id, entry.time, entry.event});
    }
    save.history.sections.push_back({section.name, pages.share()});
  }
  return save;
}

}  // namespace tickweave::detail
