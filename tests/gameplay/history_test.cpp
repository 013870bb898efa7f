#include <deque>

#include "support/quests.hpp"

namespace {

struct Counted {
  static constexpr std::string_view name = "counted";
  int* syncs = nullptr;
  void sync(auto& /*archive*/) const {
    if (syncs != nullptr) ++*syncs;
  }
};

struct Fussy {
  static constexpr std::string_view name = "fussy";
  int number = 0;
  void sync(tw::Archive& archive) {
    archive(number);
    if (archive.loading() && number < 0) throw std::runtime_error{"negative"};
  }
};

Trace texts_of(const tw::detail::SavedEntries& entries, tw::EntryId first = 0) {
  Trace texts;
  entries.each_from(first, [&](const tw::detail::SavedEntry& entry) { texts.emplace_back(entry.event); });
  return texts;
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "a hash or a save encodes only the entries that are new") {
  game = std::make_unique<TownGame>(scheduler, Catalog{});
  int syncs = 0;
  for (int tick = 0; tick < 100; ++tick) happen(Counted{&syncs}, 100);
  game->log.emit(Counted{&syncs});
  syncs = 0;
  const std::uint64_t hash = game->state_hash();
  const tw::SaveGame save = game->save();
  CHECK(syncs == 1);
  CHECK(save.state.size() < 200);

  CHECK(save.hash() == hash);
  reload(Catalog{});
  CHECK(game->state_hash() == hash);
  CHECK(game->log.since<Counted>(0s).size() == 10'001);
}

TEST_CASE("pages of entries behave as a plain queue, and a shared copy never changes") {
  tw::Random random{GENERATE(1U, 2U)};
  tw::detail::EntryPages pages;
  std::deque<std::pair<tw::EntryId, std::string>> model;
  std::vector<std::pair<tw::detail::SavedEntries, Trace>> shared;
  const auto model_from = [&](tw::EntryId first) {
    Trace texts;
    for (const auto& [id, text] : model) {
      if (id >= first) texts.push_back(text);
    }
    return texts;
  };
  tw::EntryId next = 1;
  for (int round = 0; round < 150; ++round) {
    for (int added = random.between(0, 30); added > 0; --added, ++next) {
      const auto size = random.between<std::size_t>(0, random.chance(0.01) ? 100'000 : 3000);
      model.emplace_back(next, std::string(size, static_cast<char>('a' + (next % 26))));
      pages.add({next, tw::Duration{next}, model.back().second});
    }
    const tw::EntryId kept = next - std::min(next, random.between<tw::EntryId>(0, 200));
    pages.forget_before(tw::Duration{kept}, next);
    while (!model.empty() && model.front().first < kept) model.pop_front();

    const auto first = random.between(kept, next);
    REQUIRE((texts_of(pages.entries(), first) == model_from(first)));
    if (random.chance(0.1)) shared.emplace_back(pages.share(), model_from(0));
  }
  for (const auto& [entries, texts] : shared) {
    CHECK((texts_of(entries) == texts));
    CHECK(must(tw::from_bytes<tw::detail::SavedEntries>(tw::to_bytes(entries))).digest() == entries.digest());
  }
}

TEST_CASE_METHOD(QuestRig, "events whose sync throws after a load are reported, and hide no others") {
  game = std::make_unique<TownGame>(scheduler, Catalog{});
  for (const int number : {1, -1, 2}) happen(Fussy{number});
  reload(Catalog{});
  CHECK(game->log.since<Fussy>(0s).size() == 2);
  CHECK(game->log.problems() == Trace{"1 saved 'fussy' events no longer decode"});
}
