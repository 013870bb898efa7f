#include "render/pictures.hpp"

namespace {

template <class Thing>
struct Foe {
  Thing thing;
  tw::Shown shown;
  int place = 0;
};

struct Mark {
  void operator()(std::span<tw::Pixel> run, tw::Point start) const {
    if (x >= start.x && x < start.x + std::ssize(run)) run[static_cast<std::size_t>(x - start.x)] = tw::colors::red;
  }
  friend bool operator==(const Mark&, const Mark&) = default;
  int x = 0;
  tw::Anchor anchor{};
};

// `make(x)` gives a thing that is one red pixel at x.
void check_in_a_vector(auto make) {
  using Thing = decltype(make(0));
  tw::Stage stage{{6, 1}};
  std::vector<Foe<Thing>> foes;
  for (int place = 0; place < 5; ++place) {
    Foe<Thing>& foe = foes.emplace_back(Foe<Thing>{make(place), {}, place});
    foe.shown = stage.show(foe.thing);
    stage.render();
  }
  CHECK(rendered(stage) == "rrrrrk");
  std::erase_if(foes, [](const Foe<Thing>& foe) { return foe.place % 2 == 0; });
  std::ranges::reverse(foes);
  CHECK(rendered(stage) == "krkrkk");
  foes[0].thing = make(5);
  CHECK(rendered(stage) == "krkkkr");
  foes.pop_back();
  CHECK(rendered(stage) == "kkkkkr");
}

}  // namespace

TEST_CASE("shown things can live in a vector that grows, is erased from and is reordered") {
  check_in_a_vector([](int x) { return tw::Sprite{.image = image_of("r"), .at = {x, 0}}; });
  check_in_a_vector([](int x) { return tw::Box{{x, 0, 1, 1}, tw::colors::red}; });
  check_in_a_vector([](int x) { return Mark{x}; });
  check_in_a_vector([](int x) {
    tw::PixelLayer pixels{{1, 1}, tw::colors::red};
    pixels.at = {x, 0};
    return pixels;
  });
}

TEST_CASE("a thing that is destroyed before its Shown leaves every stage, and a copy is not shown") {
  tw::Stage stage{{2, 1}};
  auto other = std::make_unique<tw::Stage>(tw::Size{2, 1});
  auto sprite = std::make_unique<tw::Sprite>(tw::Sprite{.image = image_of("r")});
  auto text = std::make_unique<tw::Text>(tw::Text{.text = "gone"});
  auto fade = std::make_unique<tw::Fade>(tw::Fade{tw::colors::blue, 1});
  auto map = std::make_unique<tw::MapView>(tw::TileMap{});
  const std::array shown{stage.show(*sprite), other->show(*sprite), stage.show(*text), stage.show(*fade),
                         stage.show(*map)};
  text.reset();
  fade.reset();
  map.reset();
  tw::Sprite copy = *sprite;
  copy.at.x = 1;
  CHECK(rendered(stage) == "rk");
  CHECK(rendered(*other) == "rk");
  other.reset();
  sprite.reset();
  CHECK(rendered(stage) == "kk");
}

TEST_CASE("things that come, go and change layers are drawn in the order of a stage that was built afresh") {
  tw::Random random{GENERATE(1U, 2U)};
  const auto new_stage = [] {
    auto stage = std::make_unique<tw::Stage>(tw::Size{64, 64});
    stage->sort_by_y(1);
    return stage;
  };
  const auto stage = new_stage();
  std::vector<Foe<tw::Sprite>> foes;
  for (int frame = 0; frame < 200; ++frame) {
    for (int change = random.between(0, 4); change > 0; --change) {
      if (foes.size() < 30 || random.chance(0.3)) {
        foes.push_back({{.image = tw::Image{noise(random, {9, 9})}}, {}, 0});
        foes.back().shown = stage->show(foes.back().thing);
      }
      tw::Sprite& sprite = random.pick(foes).thing;
      sprite.layer = random.between(0, 2);
      sprite.at.y = static_cast<float>(random.between(0, 12));
      if (random.chance(0.3)) foes.erase(foes.begin() + random.between<std::ptrdiff_t>(0, std::ssize(foes) - 1));
    }
    const auto fresh = new_stage();
    std::vector<tw::Shown> shown;
    for (const auto& foe : foes) shown.push_back(fresh->show(foe.thing));  // NOLINT(*-inefficient-vector-operation)
    stage->render();
    fresh->render();
    REQUIRE(stage->picture() == fresh->picture());
  }
}

TEST_CASE("a row or a frame that is not there is an error") {
  CHECK_THROWS_AS(tw::Canvas({2, 2}).row(2), std::out_of_range);
  CHECK_THROWS_AS(tw::Image{}.row(0), std::out_of_range);
  CHECK_THROWS_AS(tw::Animation{}.at(0s), tw::Misuse);
}
