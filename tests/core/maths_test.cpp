#include <cmath>
#include <numbers>
#include <tickweave/core/maths.hpp>
#include <tickweave/core/random.hpp>

#include "support/catch.hpp"

namespace {

double units_off(double got, long double exact) {
  const double size = std::abs(static_cast<double>(exact));
  return static_cast<double>(std::abs(got - exact) / (std::nextafter(size, INFINITY) - size));
}

// From -1 to 1, times a power of two up to 2^largest.
double any_number(tw::Random& random, int largest) {
  const double number = (2 * random.fraction()) - 1;
  return std::ldexp(number, random.between(-8, largest));
}

}  // namespace

TEST_CASE("sine, cosine, atan2 and exp2 are within three units in the last place") {
  tw::Random random{1};
  double worst = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const double x = any_number(random, 19);
    const double y = any_number(random, 9);
    worst = std::max({worst, units_off(tw::maths::sin(x), std::sin(static_cast<long double>(x))),
                      units_off(tw::maths::cos(x), std::cos(static_cast<long double>(x))),
                      units_off(tw::maths::atan2(y, x), std::atan2(static_cast<long double>(y), x)),
                      units_off(tw::maths::exp2(y), std::exp2(static_cast<long double>(y)))});
  }
  CHECK(worst <= 3);
}

TEST_CASE("the maths gives the same bits on every platform") {
  tw::Random random{2};
  std::uint64_t digest = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const double x = any_number(random, 40);
    const double y = any_number(random, 9);
    const float length = tw::maths::length(static_cast<float>(x), static_cast<float>(y));
    for (const double result : {tw::maths::sin(x), tw::maths::cos(x), tw::maths::atan2(y, x), tw::maths::exp2(y),
                                tw::maths::lerp(x, y, 0.3), double{length}}) {
      digest = tw::scramble(digest + std::bit_cast<std::uint64_t>(result));
    }
  }
  CHECK(digest == 0x33a019f5c9618fd2U);
}

TEST_CASE("the maths is exact where it can be, and follows <cmath> at the edges") {
  CHECK(tw::maths::sin(0) == 0);
  CHECK(tw::maths::cos(0.0F) == 1);
  CHECK(tw::maths::sin(std::numbers::pi / 2) == 1);
  CHECK(tw::maths::exp2(10) == 1024);
  CHECK(tw::maths::exp2(-1e9) == 0);
  CHECK(std::isinf(tw::maths::exp2(1024)));
  CHECK(std::isnan(tw::maths::sin(INFINITY)));
  CHECK(std::abs(tw::maths::cos(1e300)) <= 1);
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::array<double, 6> edges{0.0, -0.0, 1, -1, infinity, -infinity};
  for (const double y : edges) {
    for (const double x : edges) CHECK(tw::maths::atan2(y, x) == std::atan2(y, x));
  }
}
