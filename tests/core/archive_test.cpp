#include <cmath>
#include <deque>
#include <future>
#include <list>
#include <set>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/color.hpp>
#include <tickweave/core/input_event.hpp>
#include <tickweave/core/random.hpp>
#include <unordered_map>
#include <unordered_set>

#include "support/catch.hpp"

namespace {

enum class Mood : std::int16_t { calm, angry = -300 };

struct Foreign {
  int value = 0;
  friend bool operator==(Foreign, Foreign) = default;
};
void sync(tw::Archive& archive, Foreign& foreign) { archive(foreign.value); }

struct Everything {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t large = 0;
  double real = 0;
  Mood mood = Mood::calm;
  std::string text;
  std::u32string wide;
  std::vector<bool> bits;
  std::bitset<3> mask;
  std::deque<std::optional<int>> maybes;
  std::list<std::pair<char, float>> pairs;
  std::array<std::tuple<int, std::string>, 2> tuples;
  std::map<std::string, std::set<int>> map;
  std::multimap<int, int> multi;
  std::unordered_map<int, std::unordered_set<std::string>> hashed;
  std::vector<std::variant<std::monostate, int, tw::Vec2>> choices;
  std::chrono::minutes time{};
  std::tuple<tw::Rect, tw::Color, tw::Random, tw::InputEvent, Foreign> others;

  void sync(auto& archive) {
    archive(flag, small, large, real, mood, text, wide, bits, mask, maybes, pairs, tuples, map, multi, hashed, choices,
            time, others);
  }
  friend bool operator==(const Everything&, const Everything&) = default;
};

Everything sample() {
  return {true,
          -5,
          ~0ULL,
          0.1,
          Mood::angry,
          std::string{"a\0b", 3},
          U"é",
          {true, false},
          5,
          {1, std::nullopt},
          {{'x', 1.5F}},
          {{{1, "one"}, {2, "two"}}},
          {{"k", {3, 4}}},
          {{1, 2}, {1, 1}},
          {{7, {"p", "q"}}, {8, {}}},
          {{}, 3, tw::Vec2{1, 2}},
          90min,
          {{1, 2, 3, 4}, tw::colors::gold, tw::Random{9}, tw::InputEvent::press(tw::Key::f5), {6}}};
}

struct OldHero {
  int health = 0;
  std::string motto;
  void sync(auto& archive) { archive(health, motto); }
};

struct NewHero {
  static constexpr int version = 2;
  int health = 0;
  int mana = 10;
  void sync(auto& archive) {
    archive(health);
    if (archive.version() < 2) archive.template dropped<std::string>();
    if (archive.version() >= 2) archive(mana);
  }
};

struct Chain {
  std::unique_ptr<Chain> next;
  void sync(tw::Archive& archive) { archive(next); }
};

}  // namespace

TEST_CASE("the usual types survive a save and a load") {
  CHECK(must(tw::from_bytes<Everything>(tw::to_bytes(sample()))) == sample());
  CHECK(must(tw::from_bytes(tw::to_bytes(Everything{}), sample())) == Everything{});
}

TEST_CASE("packed bytes are fixed-width and little-endian, and load as well") {
  using namespace std::string_literals;
  CHECK(tw::to_packed_bytes(std::uint32_t{0x01020304}) == "\4\3\2\1");
  CHECK(tw::to_packed_bytes(1.0F) == "\0\0\x80\x3f"s);
  CHECK(tw::to_packed_bytes(OldHero{-2, "hi"}) == "\1\xfe\xff\xff\xff\2\0\0\0hi"s);
  CHECK(must(tw::from_bytes<Everything>(tw::to_packed_bytes(sample()))) == sample());
}

TEST_CASE("values that were saved one after another load one after another") {
  tw::Bytes bytes;
  tw::Vec2 place{1, 2};
  int number = 3;
  tw::Archive::saving_to(bytes)(place, number);
  tw::Archive archive = tw::Archive::loading_from(bytes);
  CHECK(archive.dropped<tw::Vec2>() == place);
  CHECK(archive.dropped<int>() == 3);
  must(archive.finish());
}

TEST_CASE("equal state gives equal bytes") {
  std::unordered_map<int, int> up;
  std::unordered_map<int, int> down(4096);
  for (int key = 0; key < 300; ++key) {
    up[key] = key;
    down[299 - key] = 299 - key;
  }
  CHECK(tw::to_bytes(up) == tw::to_bytes(down));
  CHECK(tw::to_bytes(double{NAN}) == tw::to_bytes(-double{NAN}));
}

TEST_CASE("a version adds and drops fields, and a newer one is refused") {
  const auto heroes =
      must(tw::from_bytes<std::vector<NewHero>>(tw::to_bytes(std::vector<OldHero>{{3, "x"}, {4, "y"}})));
  CHECK(heroes.at(1).health == 4);
  CHECK(heroes.at(1).mana == 10);
  CHECK_THAT(error_of(tw::from_bytes<OldHero>(tw::to_bytes(NewHero{}))), has("newer"));
}

TEST_CASE("bytes that do not fit are refused") {
  const tw::Bytes bytes = GENERATE(tw::to_bytes(sample()), tw::to_packed_bytes(sample()));
  std::size_t refused = 0;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    if (!tw::from_bytes<Everything>(bytes.substr(0, size))) ++refused;
  }
  CHECK(refused == bytes.size());
  CHECK_THAT(error_of(tw::from_bytes<Everything>(bytes + 'x')), has("left over"));
  CHECK_THAT(error_of(tw::from_bytes<bool>("\2")), has("out of range"));
  CHECK_THAT(error_of(tw::from_bytes<std::vector<Everything>>("\xff\xff\xff\xff")), has("ends too soon"));
  CHECK_THAT(error_of(tw::from_bytes<std::set<int>>(tw::to_bytes(std::vector{1, 1}))), has("twice"));
}

TEST_CASE("nesting is limited, alike when saving and loading") {
  CHECK_THAT(error_of(tw::from_bytes<Chain>(tw::Bytes(1'000'000, '\1'))), has("nest"));
  Chain chain;
  for (int depth = 1; depth < tw::Archive::max_depth; ++depth) chain = Chain{std::make_unique<Chain>(std::move(chain))};
  CHECK(tw::from_bytes<Chain>(tw::to_bytes(chain)));
  CHECK_THROWS_AS(tw::to_bytes(Chain{std::make_unique<Chain>(std::move(chain))}), tw::Misuse);
}

TEST_CASE("an error keeps its code, if the category is known") {
  const auto failure = [](std::error_code code) { return tw::Result<int>{tw::fail(tw::Error{"no", code})}; };
  const auto missing = std::make_error_code(std::errc::no_such_file_or_directory);
  CHECK(must(tw::from_bytes<tw::Result<int>>(tw::to_bytes(failure(missing)))).error().code == missing);

  const auto broken = std::make_error_code(std::future_errc::broken_promise);
  const tw::Bytes bytes = tw::to_bytes(failure(broken));
  CHECK(error_of(must(tw::from_bytes<tw::Result<int>>(bytes))) == "no");

  tw::ErrorCategories categories;
  tw::Result<int> loaded;
  const auto load = [&] {
    tw::Archive archive = tw::Archive::loading_from(bytes);
    archive.use(categories);
    archive(loaded);
    return archive.finish();
  };
  CHECK_THAT(error_of(load()), has("category 'future' is not known"));
  categories.add(std::future_category());
  must(load());
  CHECK(loaded.error().code == broken);
}
