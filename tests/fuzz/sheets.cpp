#include "content.hpp"
#include "fuzz.hpp"

namespace tw = tickweave;

void fuzz(std::string_view input) {
  const tw::Result<tw::Sheet> sheet = tw::Sheet::load(beside_image("tiles.json", input));
  if (!sheet) return require(sheet.error().message.find("tiles.") != std::string::npos);
  tw::Canvas canvas{{16, 16}};
  const auto play = [&canvas](const tw::Animation& animation) {
    require(!animation.frames.empty() && animation.length() >= tw::Duration{});
    for (const tw::Duration time : {tw::Duration{}, animation.length() / 2, tw::Duration::max()})
      canvas.draw(animation.at(time).image, {});
  };
  play(sheet->all);
  for (const auto& [name, animation] : sheet->tags) play(animation);
}
