#include <numbers>
#include <tickweave/coro/tween.hpp>

namespace tickweave {
namespace {

enum class Curve : std::uint8_t { quad, cubic, quart, quint, sine, expo, circ, back, elastic, bounce };

// A dropped ball: parabolas that each last half as long as the one before. This is its height `time` before it rests.
double bounce(double time) {
  const double units = time * 2.75;
  const auto arc = [units](double middle, double half) {
    return (half * half) - ((units - middle) * (units - middle));
  };
  if (units < 0.25) return arc(0.125, 0.125);
  if (units < 0.75) return arc(0.5, 0.25);
  return units < 1.75 ? arc(1.25, 0.5) : arc(2.75, 1);
}

// The `in` form of each curve. The others are its reflections.
double ease_in(Curve curve, double t) {
  constexpr double overshoot = 1.70158;  // Dips by a tenth.
  constexpr double pi = std::numbers::pi;
  switch (curve) {
    case Curve::quad: return t * t;
    case Curve::cubic: return t * t * t;
    case Curve::quart: return t * t * t * t;
    case Curve::quint: return t * t * t * t * t;
    case Curve::sine: return 1 - maths::cos(t * pi / 2);
    case Curve::expo: return (maths::exp2(10 * t) - 1) / 1023;
    case Curve::circ: return 1 - std::sqrt(1 - (t * t));
    case Curve::back: return t * t * (t + (overshoot * (t - 1)));
    case Curve::elastic: return ease_in(Curve::expo, t) * maths::cos((1 - t) * 2 * pi / 0.3);
    case Curve::bounce: return bounce(t);
  }
  return t;
}

}  // namespace

double ease(Ease easing, double time) {
  if (!(time > 0)) return 0;
  if (time >= 1) return 1;
  if (easing == Ease::linear) return time;
  const int place = static_cast<int>(easing) - static_cast<int>(Ease::in_quad);
  const auto curve = static_cast<Curve>(place / 3);
  if (place % 3 == 0) return ease_in(curve, time);
  if (place % 3 == 1) return 1 - ease_in(curve, 1 - time);
  return time < 0.5 ? ease_in(curve, 2 * time) / 2 : 1 - (ease_in(curve, 2 - (2 * time)) / 2);
}

Point mix(Point from, Point to, double part) { return {mix(from.x, to.x, part), mix(from.y, to.y, part)}; }

Color mix(Color from, Color to, double part) {
  const double alpha = mix<double>(from.a, to.a, part);
  const double share = alpha > 0 ? to.a * part / alpha : part;
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share), mix(from.a, to.a, part)};
}

}  // namespace tickweave
