#include "render/pictures.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

TEST_CASE("the map viewer writes a picture with no display, and names what it cannot read") {
  const Scratch scratch;
  must(canvas_of("rg").save_png(scratch / "sky.png"));
  const std::string map =
      scratch.write("map.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
    <imagelayer offsetx="-1"><image source="sky.png"/></imagelayer></map>)");
  CHECK(Process{{program("mapview"), map, "--screenshot", scratch / "out.png"}, {"DISPLAY"}}.finish() == 0);
  CHECK(text_of(must(tw::Image::load(scratch / "out.png"))) == "rg..");

  Process refused{{program("mapview"), scratch.write("bad.tmx", "<map/>")}, {"DISPLAY"}};
  CHECK(refused.finish() == 1);
  CHECK(refused.output == (scratch / "bad.tmx").string() + ": is not a Tiled map\n");
}
