// What happens when a value is loaded by a build whose types have changed.

#include <set>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/geometry.hpp>

#include "support/catch.hpp"

namespace {

template <class New, class Old>
tw::Result<New> load_as(const Old& saved) {
  return tw::from_bytes<New>(tw::to_bytes(saved));
}

struct Unnamed {
  int gold = 5;
  int xp = 9000;
  void sync(auto& archive) { archive(gold, xp); }
};

struct Purse {
  int gold = 5;
  int xp = 9000;
  void sync(auto& archive) { archive("gold", gold, "xp", xp); }
};

struct Grown {
  int xp = 0;
  int mana = 7;
  int gold = 0;
  void sync(auto& archive) { archive("xp", xp, "mana", mana, "gold", gold); }
};

struct GrownWithCare : Grown {
  void sync(auto& archive) { archive.unnamed() ? archive(gold, xp) : Grown::sync(archive); }
};

struct Renamed {
  int coins = 0;
  int level = 0;
  void sync(tw::Archive& archive) {
    archive("coins", coins, "level", level);
    archive.renamed("gold", coins);
    archive.dropped("mana");
    if (const std::optional<int> xp = archive.dropped<int>("xp")) level = *xp / 1000;
  }
};

template <class T>
struct Holder {
  std::map<std::string, std::vector<T>> bags;
  void sync(auto& archive) { archive("bags", bags); }
};

enum class Side : std::uint8_t { guild, crown };
tw::EnumNames<Side> saved_names(Side /*any*/) { return {{Side::guild, "guild"}, {Side::crown, "crown"}}; }

enum class Party : std::uint8_t { guild, rebels, throne, nameless };
tw::EnumNames<Party> saved_names(Party /*any*/) {
  return {{Party::guild, "guild"}, {Party::rebels, "rebels"}, {Party::throne, "throne"}, {Party::throne, "crown"}};
}

enum class Numbered : std::uint8_t { guild, crown };

struct Sword {
  static constexpr std::string_view name = "sword";
  void sync(auto& /*archive*/) {}
};

struct Bow {
  static constexpr std::string_view name = "bow";
  void sync(auto& /*archive*/) {}
};

}  // namespace

TEST_CASE("named fields can be added and reordered, and a missing one keeps its default") {
  const Grown grown = must(load_as<Grown>(Purse{}));
  CHECK(std::tuple{grown.gold, grown.xp, grown.mana} == std::tuple{5, 9000, 7});
}

TEST_CASE("a saved field that the build does not know is refused by name, unless it was renamed or dropped") {
  CHECK_THAT(error_of(load_as<Purse>(Grown{})), has("saved field 'mana'"));
  const Renamed renamed = must(load_as<Renamed>(Grown{.xp = 3000, .gold = 4}));
  CHECK(std::pair{renamed.coins, renamed.level} == std::pair{4, 3});
  CHECK(must(load_as<Renamed>(renamed)).level == 3);
}

TEST_CASE("fields that are given names load from saves without them") {
  const tw::Bytes bytes = GENERATE(tw::to_bytes(Unnamed{1, 2}), tw::to_packed_bytes(Unnamed{1, 2}));
  CHECK(must(tw::from_bytes<Purse>(bytes)).xp == 2);
  CHECK_FALSE(tw::from_bytes<Grown>(bytes));
  const GrownWithCare grown = must(tw::from_bytes<GrownWithCare>(bytes));
  CHECK(std::tuple{grown.gold, grown.xp, grown.mana} == std::tuple{1, 2, 7});
  CHECK_THROWS_WITH(tw::to_packed_bytes(grown), has("cannot be packed"));
  CHECK_THAT(error_of(load_as<Unnamed>(Purse{})), has("has no name"));
}

TEST_CASE("names are stored once, however many values have them") {
  const tw::Bytes bytes = tw::to_bytes(std::vector<Purse>(100));
  CHECK(bytes.find("gold") != tw::Bytes::npos);
  CHECK(bytes.find("gold") == bytes.rfind("gold"));
}

TEST_CASE("a width or a unit of time is converted if the value fits") {
  CHECK(tw::to_bytes(std::int64_t{-300}) == tw::to_bytes(std::int32_t{-300}));
  CHECK(must(load_as<std::int8_t>(-128L)) == -128);
  CHECK(must(load_as<std::int64_t>(INT64_MIN)) == INT64_MIN);
  CHECK_THAT(error_of(load_as<std::int8_t>(-129)), has("is -129, which does not fit"));
  CHECK_THAT(error_of(load_as<unsigned>(-1)), has("is -1,"));
  CHECK_FALSE(load_as<std::int64_t>(UINT64_MAX));
  CHECK(must(load_as<float>(0.5)) == 0.5F);
  CHECK_FALSE(load_as<float>(1e300));
  CHECK(must(load_as<std::chrono::milliseconds>(10min)) == 600'000ms);
  CHECK(must(load_as<std::chrono::minutes>(-120'000'000'000ns)) == -2min);
  CHECK(must(load_as<std::chrono::duration<float, std::milli>>(std::chrono::duration<double>{1.5})) == 1500ms);
  CHECK_THAT(error_of(load_as<std::chrono::seconds>(1500ms)), has("does not fit its present unit"));
  CHECK_FALSE(load_as<std::chrono::nanoseconds>(std::chrono::hours{3'000'000}));
  CHECK_FALSE(load_as<std::chrono::duration<std::int8_t>>(1h));
}

TEST_CASE("no kind of value loads as another") {
  const std::tuple samples{1,
                           1.0F,
                           true,
                           std::string{"a"},
                           1s,
                           std::chrono::sys_seconds{1s},
                           Numbered::crown,
                           std::optional{1},
                           std::vector{1, 1},
                           std::pair{1, 1},
                           std::map<int, int>{{1, 1}},
                           std::variant<int>{1},
                           std::monostate{},
                           Purse{},
                           tw::Point{1, 1}};
  std::size_t loaded = 0;
  const auto try_all = [&]<class... T>(const tw::Bytes& bytes, const std::tuple<T...>&) {
    loaded += ((tw::from_bytes<T>(bytes) ? 1U : 0U) + ...);
  };
  std::apply([&](const auto&... saved) { (try_all(tw::to_bytes(saved), samples), ...); }, samples);
  CHECK(loaded == std::tuple_size_v<decltype(samples)>);
}

TEST_CASE("an error names the field") {
  const Holder<tw::Point> saved{{{"left", {}}, {"right", {{1, 2}}}}};
  CHECK(error_of(load_as<Holder<tw::Vec2>>(saved)) ==
        "bags.right[0].x: was saved as an integer, and is now a floating-point number");
  CHECK_THAT(error_of(load_as<std::array<int, 3>>(std::array{1, 2})), has("2 items, and now has 3"));
}

TEST_CASE("an enum with names, and an alternative with one, survive a new neighbour") {
  CHECK(must(load_as<Party>(Side::crown)) == Party::throne);
  CHECK(must(load_as<Side>(Numbered::crown)) == Side::crown);
  CHECK_THAT(error_of(load_as<Side>(Party::rebels)), has("'rebels'"));
  CHECK_THAT(error_of(load_as<Numbered>(Side::crown)), has("no saved_names"));
  CHECK_THROWS_WITH(tw::to_bytes(Party::nameless), has("lacks the enumerator 3"));

  CHECK(must(load_as<std::variant<Bow, Sword>>(std::variant<Sword>{})).index() == 1);
  CHECK_THAT(error_of(load_as<std::variant<Sword>>(std::variant<Bow>{})), has("'bow'"));
}
