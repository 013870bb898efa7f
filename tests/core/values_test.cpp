#include <cmath>
#include <set>
#include <tickweave/core/controls.hpp>
#include <tickweave/core/geometry.hpp>
#include <tickweave/core/random.hpp>
#include <tickweave/core/text.hpp>

#include "support/catch.hpp"

TEST_CASE("any duration converts to nanoseconds, and saturates") {
  using Seconds = std::chrono::duration<double>;
  CHECK(tw::to_duration(0.1s) == 100ms);
  CHECK(tw::to_duration(std::chrono::duration<int, std::ratio<1, 3>>{2}) == 666'666'667ns);
  CHECK(tw::to_duration(std::chrono::hours::max()) == tw::Duration::max());
  CHECK(tw::to_duration(std::chrono::hours::min()) == tw::Duration::min());
  CHECK(tw::to_duration(std::chrono::duration<std::uint64_t, std::nano>::max()) == tw::Duration::max());
  CHECK(tw::to_duration(Seconds{INFINITY}) == tw::Duration::max());
  CHECK(tw::to_duration(Seconds{NAN}) == 0s);
  CHECK(tw::later(1h, tw::Duration::max()) == tw::Duration::max());
}

TEST_CASE("the steps of a tick rate add up without drift") {
  for (const int rate : {1, 33, 60, 144}) {
    tw::Duration sum{};
    for (int tick = 0; tick < rate * 100; ++tick) sum += tw::TickRate(rate).step(tick);
    CHECK(sum == 100s);
    CHECK(tw::TickRate(rate).time_of(std::int64_t{rate} * 3600 * 24 * 3650) == 24h * 3650);
  }
  CHECK(tw::TickRate{59.94}.time_of(5994) == 100s);
  for (const double rate : {0.0, -1.0, 2e6, double{NAN}}) CHECK_THROWS_AS(tw::TickRate{rate}, std::invalid_argument);
}

TEST_CASE("a seed gives the same numbers everywhere") {
  // Computed apart from this code, from the definitions of SplitMix64 and xoshiro256**.
  tw::Random random{42};
  CHECK(random.bits() == 0x15780b2e0c2ec716U);
  CHECK(random.bits() == 0x6104d9866d113a7eU);
  CHECK(random.between(1, 6) == 6);
}

TEST_CASE("random integers cover their range and no more") {
  tw::Random random{1};
  std::set<int> seen;
  for (int draw = 0; draw < 1000; ++draw) seen.insert(random.between(-2, 2));
  CHECK(seen == std::set{-2, -1, 0, 1, 2});
  CHECK(random.between(7, 7) == 7);
  CHECK(random.between(INT64_MIN, INT64_MAX) != random.between(INT64_MIN, INT64_MAX));
  CHECK_THROWS_AS(random.between(2, 1), tw::Misuse);
}

TEST_CASE("rectangles intersect and unite") {
  const tw::Rect a{0, 0, 10, 10};
  CHECK((a & tw::Rect{5, 5, 10, 10}) == tw::Rect{5, 5, 5, 5});
  CHECK((a & tw::Rect{10, 0, 5, 5}).empty());
  CHECK((a & tw::Rect{5, 5, INT32_MAX, INT32_MAX}) == tw::Rect{5, 5, 5, 5});
  CHECK((a | tw::Rect{20, -5, 1, 1}) == tw::Rect{0, -5, 21, 15});
  CHECK((a | tw::Rect{}) == a);
  CHECK(tw::Vec2{-0.5, 0.5}.rounded() == tw::Point{0, 1});
  CHECK(tw::Vec2{1e30, -0.6}.rounded() == tw::Point{1 << 28, -1});
}

TEST_CASE("text for a terminal stays one harmless line") {
  CHECK(tw::printable("é\x1b[2J\n") == "é\\u001b[2J\\u000a");
  CHECK(tw::printable("a\xff"
                      "b\xc3") == "a\uFFFDb\uFFFD");
  CHECK(tw::encode_utf8(std::u32string{U'é', 0xd800}) == "é\uFFFD");
}

TEST_CASE("controls are found by their names") {
  for (const tw::Control control :
       {tw::Control{tw::Key::pause}, {tw::MouseButton::left}, {tw::PadButton::stick_down}}) {
    CHECK(tw::Control::named(control.name()) == control);
  }
  CHECK(tw::Control{tw::Key::page_down}.name() == "page_down");
  CHECK_FALSE(tw::Control::named("unknown"));
}

TEST_CASE("pick reaches every element, and refuses an empty list") {
  tw::Random random{1};
  std::vector<int> picks(3);
  for (int draw = 0; draw < 300; ++draw) ++random.pick(picks);
  for (const int count : picks) CHECK(count > 70);
  picks.clear();
  CHECK_THROWS_AS(random.pick(picks), tw::Misuse);
}

TEST_CASE("the step at any time within a tick is that tick's") {
  const tw::TickRate rate{GENERATE(0.001, 33.0, 59.94, 144.0, 1e6)};
  tw::Random random{1};
  int wrong = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const auto tick = random.between<std::int64_t>(0, 5'000'000);
    for (const tw::Duration time : {rate.time_of(tick), rate.time_of(tick + 1) - 1ns})
      wrong += rate.step_at(time) == rate.step(tick) ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(rate.step_at(tw::Duration::max()) > 0ns);
}
