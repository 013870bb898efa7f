// Highway compiles this file once for each instruction set, and picks one at run time.

#include "blend.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

static_assert(std::endian::native == std::endian::little, "alpha is taken to be the top byte of a pixel");

HWY_BEFORE_NAMESPACE();
namespace tickweave::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A lane holds a pixel. Its channels are worked on in two pairs, each channel widened to 16 bits.
constexpr std::uint32_t pair_mask = 0x00ff'00ff;

// multiply() on both channels of each pair.
template <class D, class V>
HWY_INLINE V multiply_pairs(D tag, V pairs, V factors) {
#if HWY_TARGET == HWY_SCALAR
  const auto channel = [&](unsigned shift) {
    const auto byte = [shift](V lane) { return static_cast<std::uint8_t>(hn::GetLane(lane) >> shift); };
    return std::uint32_t{multiply(byte(pairs), byte(factors))} << shift;
  };
  return hn::Set(tag, channel(0) | channel(16));
#else
  const hn::Repartition<std::uint16_t, D> half;
  const auto product = hn::Add(hn::Mul(hn::BitCast(half, pairs), hn::BitCast(half, factors)), hn::Set(half, 128));
  return hn::BitCast(tag, hn::MulHigh(product, hn::Set(half, 257)));
#endif
}

template <class D, class V>
HWY_INLINE V multiply_channels(D tag, V pixels, V red_blue, V green_alpha) {
  const V mask = hn::Set(tag, pair_mask);
  return hn::Or(multiply_pairs(tag, hn::And(pixels, mask), red_blue),
                hn::ShiftLeft<8>(multiply_pairs(tag, hn::And(hn::ShiftRight<8>(pixels), mask), green_alpha)));
}

template <class D, class V>
HWY_INLINE V multiply_by(D tag, V pixels, std::uint32_t factors) {
  return multiply_channels(tag, pixels, hn::Set(tag, factors & pair_mask), hn::Set(tag, (factors >> 8U) & pair_mask));
}

template <class D, class V>
HWY_INLINE V over(D tag, V top, V below) {
  const V through = hn::ShiftRight<24>(hn::Not(top));
  const V both = hn::Or(through, hn::ShiftLeft<16>(through));
  return hn::Add(top, multiply_channels(tag, below, both, both));
}

struct Copy {
  template <class D, class V>
  HWY_INLINE V operator()(D /*tag*/, V top, V /*below*/) const {
    return top;
  }
};

struct Over {
  template <class D, class V>
  HWY_INLINE V operator()(D tag, V top, V below) const {
    return over(tag, top, below);
  }
};

struct ShadedOver {
  std::uint32_t shade;
  template <class D, class V>
  HWY_INLINE V operator()(D tag, V top, V below) const {
    return over(tag, multiply_by(tag, top, shade), below);
  }
};

struct Fill {
  std::uint32_t color;
  template <class D, class V>
  HWY_INLINE V operator()(D tag, V /*top*/, V /*below*/) const {
    return hn::Set(tag, color);
  }
};

struct Wash {
  std::uint32_t keep;
  std::uint32_t add;
  template <class D, class V>
  HWY_INLINE V operator()(D tag, V /*top*/, V below) const {
    return hn::Add(hn::Set(tag, add), multiply_by(tag, below, keep));
  }
};

// Luma is that of Rec. 709. `share` is in 256ths.
struct Desaturate {
  std::uint32_t share;
  template <class D, class V>
  HWY_INLINE V operator()(D tag, V /*top*/, V below) const {
    const V byte = hn::Set(tag, 0xffU);
    const V red = hn::And(below, byte);
    const V green = hn::And(hn::ShiftRight<8>(below), byte);
    const V blue = hn::And(hn::ShiftRight<16>(below), byte);
    const V luma =
        hn::ShiftRight<8>(hn::Add(hn::Add(hn::Mul(red, hn::Set(tag, 54U)), hn::Mul(green, hn::Set(tag, 183U))),
                                  hn::Mul(blue, hn::Set(tag, 19U))));
    const V grey = hn::Mul(luma, hn::Set(tag, share));
    const V keep = hn::Set(tag, 256 - share);
    const V red_blue =
        hn::Add(hn::Mul(hn::And(below, hn::Set(tag, pair_mask)), keep), hn::Or(grey, hn::ShiftLeft<16>(grey)));
    return hn::Or(hn::Or(hn::And(hn::ShiftRight<8>(red_blue), hn::Set(tag, pair_mask)),
                         hn::And(hn::Add(hn::Mul(green, keep), grey), hn::Set(tag, 0xff00U))),
                  hn::And(below, hn::Set(tag, 0xff00'0000U)));
  }
};

// When `Mirrored`, a row of the source runs leftwards from its first pixel.
template <bool Mirrored, class D>
HWY_INLINE auto load(D tag, const std::uint32_t* row, int x) {
  if constexpr (Mirrored) {
    return hn::Reverse(tag, hn::LoadU(tag, row - x - (hn::Lanes(tag) - 1)));
  } else {
    return hn::LoadU(tag, row + x);
  }
}

// Does the columns that fill whole vectors, and leaves the rest to vectors of half the width.
template <std::size_t MostLanes, bool Mirrored = false, class Operation>
HWY_INLINE void apply(Rows<Pixel> to, Rows<const Pixel> from, Size size, Operation operation) {
  const hn::CappedTag<std::uint32_t, MostLanes> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  const int width = size.width & -lanes;
  auto* out = reinterpret_cast<std::uint32_t*>(to.first);
  const auto* in = reinterpret_cast<const std::uint32_t*>(from.first);
  if (width == lanes) {
    for (std::ptrdiff_t y = 0; y < size.height; ++y) {
      std::uint32_t* const row = out + (y * to.stride);
      hn::StoreU(operation(tag, load<Mirrored>(tag, in + (y * from.stride), 0), hn::LoadU(tag, row)), tag, row);
    }
  } else if (width > 0) {
    for (std::ptrdiff_t y = 0; y < size.height; ++y) {
      std::uint32_t* const row = out + (y * to.stride);
      for (int x = 0; x < width; x += lanes) {
        hn::StoreU(operation(tag, load<Mirrored>(tag, in + (y * from.stride), x), hn::LoadU(tag, row + x)), tag,
                   row + x);
      }
    }
  }
  if constexpr (MostLanes > 1) {
    if (width == size.width) return;
    apply<MostLanes / 2, Mirrored>({to.first + width, to.stride},
                                   {from.first + (Mirrored ? -width : width), from.stride},
                                   {size.width - width, size.height}, operation);
  }
}

constexpr std::size_t widest = 16;

void blend_rows(Rows<Pixel> to, Rows<const Pixel> from, Size size) { apply<widest>(to, from, size, Over{}); }

void shade_rows(Rows<Pixel> to, Rows<const Pixel> from, Size size, std::uint32_t shade) {
  apply<widest>(to, from, size, ShadedOver{shade});
}

void mirror_rows(Rows<Pixel> to, Rows<const Pixel> from, Size size, std::uint32_t shade) {
  apply<widest, true>(to, from, size, ShadedOver{shade});
}

void desaturate_rows(Rows<Pixel> to, Size size, std::uint32_t share) {
  apply<widest>(to, {to.first, to.stride}, size, Desaturate{share});
}

void copy_rows(Rows<Pixel> to, Rows<const Pixel> from, Size size) { apply<widest>(to, from, size, Copy{}); }

void wash_rows(Rows<Pixel> to, Size size, std::uint32_t keep, std::uint32_t add) {
  if (keep == 0) {
    apply<widest>(to, {to.first, to.stride}, size, Fill{add});
  } else {
    apply<widest>(to, {to.first, to.stride}, size, Wash{keep, add});
  }
}

}  // namespace tickweave::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickweave::detail {

HWY_EXPORT(blend_rows);
HWY_EXPORT(shade_rows);
HWY_EXPORT(mirror_rows);
HWY_EXPORT(desaturate_rows);
HWY_EXPORT(copy_rows);
HWY_EXPORT(wash_rows);

void blend(Rows<Pixel> to, Rows<const Pixel> from, Size size, Pixel shade) {
  const auto factors = std::bit_cast<std::uint32_t>(shade);
  if (factors == ~0U) {
    HWY_DYNAMIC_DISPATCH(blend_rows)(to, from, size);
  } else {
    HWY_DYNAMIC_DISPATCH(shade_rows)(to, from, size, factors);
  }
}

void blend_mirrored(Rows<Pixel> to, Rows<const Pixel> from, Size size, Pixel shade) {
  HWY_DYNAMIC_DISPATCH(mirror_rows)(to, from, size, std::bit_cast<std::uint32_t>(shade));
}

void desaturate(Rows<Pixel> to, Size size, std::uint8_t amount) {
  if (amount != 0) HWY_DYNAMIC_DISPATCH(desaturate_rows)(to, size, amount * 256U / 255U);
}

void copy(Rows<Pixel> to, Rows<const Pixel> from, Size size) { HWY_DYNAMIC_DISPATCH(copy_rows)(to, from, size); }

void wash(Rows<Pixel> to, Size size, Pixel keep, Pixel add) {
  const auto factors = std::bit_cast<std::uint32_t>(keep);
  if (factors != ~0U) HWY_DYNAMIC_DISPATCH(wash_rows)(to, size, factors, std::bit_cast<std::uint32_t>(add));
}

}  // namespace tickweave::detail
#endif
