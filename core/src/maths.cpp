// Only operations whose result IEEE 754 fixes are used, in a fixed order, and this file is compiled without fusing
// them. Each function brings its argument close to zero, where a short Taylor series is as exact as a double.

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <tickweave/core/maths.hpp>

namespace tickweave::maths {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

constexpr double factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }

template <int Terms>
constexpr std::array<double, Terms> coefficients(double (*of_term)(int)) {
  std::array<double, Terms> all{};
  for (int term = 0; term < Terms; ++term) all[static_cast<std::size_t>(term)] = of_term(term);
  return all;
}

template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& terms, double x) {
  double sum = terms.back();
  for (std::size_t term = Terms - 1; term-- > 0;) sum = (sum * x) + terms[term];
  return sum;
}

// In each of these the leading term is added last, so that the rounding of the small ones is lost in it.

double sin_near_zero(double x) {
  constexpr auto terms = coefficients<8>([](int n) { return alternating(n) / factorial((2 * n) + 3); });
  return x - (x * (x * x) * polynomial(terms, x * x));
}

double cos_near_zero(double x) {
  constexpr auto terms = coefficients<8>([](int n) { return alternating(n) / factorial((2 * n) + 2); });
  return 1 - (x * x * polynomial(terms, x * x));
}

double atan_near_zero(double x) {
  constexpr auto terms = coefficients<13>([](int n) { return alternating(n) / ((2 * n) + 3); });
  return x - (x * (x * x) * polynomial(terms, x * x));
}

double exp_near_zero(double x) {
  constexpr auto terms = coefficients<13>([](int n) { return 1 / factorial(n + 1); });
  return 1 + (x * polynomial(terms, x));
}

// The sine of `angle` plus so many quarter turns.
double shifted_sin(double angle, std::int64_t quarter_turns) {
  constexpr double largest_exact = 1e6;
  if (!std::isfinite(angle)) return not_a_number;
  if (std::abs(angle) > largest_exact) angle = std::fmod(angle, 2 * pi);

  // A quarter turn in three parts. The first two have 33 bits, so their products with `whole` are exact.
  constexpr std::array quarter{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  const double whole = std::floor((angle * (2 / pi)) + 0.5);
  const double rest = angle - (whole * quarter[0]) - (whole * quarter[1]) - (whole * quarter[2]);

  const auto quadrant = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole) + quarter_turns) % 4;
  const double size = quadrant % 2 == 0 ? sin_near_zero(rest) : cos_near_zero(rest);
  return quadrant < 2 ? size : -size;
}

// For a slope from 0 to 1: atan(s) = atan(c) + atan((s - c) / (1 + s * c)), with c the quarter just below s.
double atan_of_gentle(double slope) {
  constexpr std::array atan_of_quarters{0.0, 0x1.f5b75f92c80ddp-3, 0x1.dac670561bb4fp-2, 0x1.4978fa3269ee1p-1, pi / 4};
  const auto quarters = static_cast<std::size_t>(slope * 4);
  const double below = static_cast<double>(quarters) / 4;
  return atan_of_quarters[quarters] + atan_near_zero((slope - below) / (1 + (slope * below)));
}

}  // namespace

double sin(double angle) { return shifted_sin(angle, 0); }

double cos(double angle) { return shifted_sin(angle, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = up == 0 ? 0 : pi / 4;  // Equal sides include 0 / 0 and infinity / infinity.
  if (up < across) angle = atan_of_gentle(up / across);
  if (up > across) angle = (pi / 2) - atan_of_gentle(across / up);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp2(double exponent) {
  constexpr double beyond_any_double = 1100;
  if (std::isnan(exponent)) return not_a_number;
  if (std::abs(exponent) > beyond_any_double) return exponent > 0 ? std::numeric_limits<double>::infinity() : 0;
  const double whole = std::floor(exponent + 0.5);
  return std::ldexp(exp_near_zero((exponent - whole) * std::numbers::ln2), static_cast<int>(whole));
}

}  // namespace tickweave::maths
