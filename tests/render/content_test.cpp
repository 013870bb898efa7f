#include "render/pictures.hpp"
#include "support/files.hpp"

namespace {

struct Content {
  Content() {
    // Two tiles of 2×2, with a margin and spacing of 1.
    must(canvas_of("kkkkkkk krgkwwk kb.kwwk kkkkkkk").save_png(folder / "tilés.png"));
    must(canvas_of("g g b").save_png(folder / "tall.png"));
    folder.write("sets/tiles.tsx", R"(<tileset tilewidth="2" tileheight="2" margin="1" spacing="1" columns="2">
      <image source="..\tilés.png"/>
      <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties>
        <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>)");
  }

  [[nodiscard]] tw::Result<tw::TileMap> tmx(const std::string& body, const std::string& attributes = "") const {
    return tw::TileMap::load(
        folder.write("map.tmx",
                     "\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<map orientation=\"orthogonal\" width=\"2\" "
                     R"(height="1" tilewidth="2" tileheight="2" )" +
                         attributes + R"(><tileset firstgid="1" source="sets/tiles.tsx"/>)" + body + "</map>"));
  }

  [[nodiscard]] tw::Result<tw::TileMap> layer(const std::string& data) const {
    return tmx(R"(<layer name="ground" width="2" height="1">)" + data + "</layer>");
  }

  [[nodiscard]] tw::Result<tw::TileMap> json(const std::string& members) const {
    return tw::TileMap::load(
        folder.write("map.tmj",
                     "\xef\xbb\xbf"
                     R"({"orientation":"orthogonal","width":2,"height":1,"tilewidth":2,"tileheight":2,)" +
                         members + '}'));
  }

  [[nodiscard]] tw::Result<tw::Sheet> sheet(const std::string& frames, const std::string& tags = "") const {
    return tw::Sheet::load(
        folder.write("tilés.json", R"({"frames":)" + frames + R"(,"meta":{"frameTags":[)" + tags + "]}}"));
  }

  Scratch folder;
};

std::string picture(tw::Result<tw::TileMap> map, tw::Duration time = {}) {
  const tw::MapView view{must(std::move(map))};
  tw::Stage stage{view.map().bounds().size()};
  stage.background = tw::colors::clear;
  stage.camera = view.map().bounds().corner();
  stage.time = time;
  const tw::Shown shown = stage.show(view);
  stage.render();
  return text_of(stage.picture());
}

std::string frame(int duration, const std::string& more = "") {
  return R"({"frame":{"x":1,"y":1,"w":2,"h":2},"duration":)" + std::to_string(duration) + more + '}';
}

std::vector<int> times_of(const tw::Animation& animation) {
  std::vector<int> times(animation.frames.size());
  std::ranges::transform(animation.frames, times.begin(),
                         [](const tw::AnimationFrame& each) { return each.time / 1ms; });
  return times;
}

}  // namespace

TEST_CASE_METHOD(Content, "every encoding of a layer gives the same picture") {
  const std::string data =
      GENERATE("<data encoding=\"csv\">\r\n1,\r\n2\r\n</data>", R"(<data><tile gid="1"/><tile gid="2"/></data>)",
               "<data encoding=\"base64\">\r\n AQAAAAIAAAA=\r\n</data>",
               R"(<data encoding="base64" compression="zlib">eJxjZGBgYAJiAAAYAAQ=</data>)",
               R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgAmIAfBeBAwgAAAA=</data>)",
               R"(<data encoding="base64" compression="zstd">KLUv/SAIQQAAAQAAAAIAAAA=</data>)");
  CHECK(picture(layer(data)) == "rgww b.ww");
}

TEST_CASE_METHOD(Content, "the flag bits of a tile id are honoured, and tiles animate") {
  CHECK(picture(layer(R"(<data encoding="csv">2147483649,1073741825</data>)")) == "grb. .brg");
  CHECK(picture(layer(R"(<data encoding="csv">536870913,2684354561</data>)")) == "rbbr g..g");
  CHECK(picture(layer(R"(<data encoding="csv">0,2</data>)"), 270ms) == "..rg ..b.");
}

TEST_CASE_METHOD(Content, "groups pass on their offset, tint and visibility, and image layers repeat") {
  CHECK(
      picture(tmx(
          R"(<group offsetx="1" tintcolor="#0000ff"><layer width="2" height="1"><data encoding="csv">0,2</data></layer></group>
    <group visible="0"><layer width="2" height="1"><data encoding="csv">1,1</data></layer></group>)")) ==
      "...bb ...bb");
  CHECK(picture(tmx(R"(<imagelayer repeatx="1"><image source="tilés.png" trans="000000"/></imagelayer>)")) ==
        ".... .rg.");
  CHECK(picture(tmx(R"(<imagelayer repeatx="1"><image source="tall.png"/></imagelayer>)")) == "gggg gggg");
  CHECK(must(tmx(R"(<group name="a" opacity="0.5"><group name="b"><imagelayer opacity="0.5"/></group></group>)"))
            .layers.at(0)
            .opacity == 0.25F);
}

TEST_CASE_METHOD(Content, "JSON maps read embedded collections and infinite layers") {
  const std::string tilesets =
      R"("tilesets":[{"firstgid":5,"tileoffset":{"x":1,"y":0},"tiles":[{"id":3,"image":"tall.png"}]}],)";
  CHECK(picture(json(tilesets + R"("layers":[{"type":"tilelayer","width":2,"height":1,"data":[0,8]}])")) ==
        "...g ...b");
  const tw::TileMap infinite = must(json(
      tilesets +
      R"("infinite":true,"layers":[{"type":"tilelayer","chunks":[{"x":-17,"y":40,"width":2,"height":1,"data":[8,8]}]}])"));
  CHECK(infinite.area == tw::Rect{-32, 32, 32, 16});
  CHECK(infinite.layers.at(0).cells[{-16, 40}].id() == 8);
  CHECK(infinite.layers.at(0).cells[{999, 40}].id() == 0);
}

TEST_CASE_METHOD(Content, "objects inherit from their templates and tiles") {
  folder.write("sets/door.tx",
               R"(<template><tileset firstgid="11" source="tiles.tsx"/><object name="door" gid="12" width="2">
    <properties><property name="key" value="iron"/><property name="hits" type="int" value="3"/></properties></object></template>)");
  const tw::TileMap map =
      must(tmx(R"(<objectgroup name="things"><object id="4" template="sets/door.tx" x="1.5"><properties>
      <property name="key">gold</property><property name="glow" type="color" value="#80ff0000"/>
      <property name="lock" type="class"><properties><property name="level" type="float" value="2.5"/></properties></property>
    </properties></object><object name="path" class="patrol"><polyline points="0,0 3,-4.5"/></object></objectgroup>)"));
  const tw::MapObject& door = *map.object("door");
  CHECK(std::tuple{door.id, door.type, door.cell.id(), door.at, door.size} ==
        std::tuple{4, "wall", 2U, tw::Vec2{1.5, 0}, tw::Vec2{2, 0}});
  CHECK(door.properties.get<std::string>("key") == "gold");
  CHECK(door.properties.get<int>("hits") == 3);
  CHECK(door.properties.get<bool>("solid"));
  CHECK(door.properties.get<double>("lock.level") == 2.5);
  CHECK(door.properties.get<tw::Color>("glow") == tw::Color{255, 0, 0, 128});
  CHECK(map.object("path")->points.at(1) == tw::Vec2{3, -4.5});
  CHECK(map.object("path")->type == "patrol");
}

TEST_CASE_METHOD(Content, "a template is read once, however its path is spelt") {
  // Read three times, it would be over the limit on all templates together.
  folder.write("big.tx", R"(<template><object name="big"/></template>)" + std::string(std::size_t{90} << 20U, ' '));
  const tw::TileMap map = must(tmx(R"(<objectgroup><object template="big.tx"/><object template="./big.tx"/>
    <object template="sets/../big.tx"/></objectgroup>)"));
  CHECK(map.layers.at(0).objects.at(2).name == "big");
}

TEST_CASE_METHOD(Content, "a bad map is refused with its file and the cause") {
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1,3</data>)")), has("map.tmx: layer 'ground': uses tile 3"));
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1</data>)")), has("does not hold the 2 cells"));
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1,-2</data>)")), has("not a tile id"));
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1,4294967296</data>)")), has("cell 1 is not a tile id"));
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1 2</data>)")), has("not numbers between commas"));
  CHECK_THAT(error_of(layer(R"(<data encoding="csv">1,2,1</data>)")), has("does not hold the 2 cells"));
  CHECK_THAT(error_of(layer(R"(<data encoding="base64">AQ*A</data>)")), has("base64"));
  CHECK_THAT(error_of(layer(R"(<data encoding="base64" compression="zlib">AQAA</data>)")), has("zlib data is damaged"));
  CHECK_THAT(error_of(layer("<data>")), has("not valid XML") && has("line 2"));
  CHECK_THAT(error_of(tmx(R"(<imagelayer><image source="gone.png"/></imagelayer>)")), has("gone.png: No such file"));
  CHECK_THAT(error_of(tmx(R"(<layer width="1000000" height="1000000"/>)")), has("over the limit"));
  CHECK_THAT(error_of(tmx(R"(<layer mode="multiply"/>)")), has("blend mode"));
  CHECK_THAT(error_of(json(R"("orientation":"isometric")")), has("only orthogonal"));
  CHECK_THAT(error_of(json(R"("layers":)")), has("map.tmj: is not valid JSON"));
  CHECK_THAT(error_of(json(R"("layers":[7])")), has("expected an object"));
  CHECK_THAT(error_of(json(std::string(5'000'000, '['))), has("over the limit of 4194304 objects and lists"));
  CHECK_THAT(error_of(tmx(std::string(5'000'000, '<'))), has("over the limit of 4194304 tags"));
  std::string opened;
  std::string closed;
  for (int depth = 0; depth < 20'000; ++depth) {
    opened += R"("layers":[{"type":"group",)";
    closed += "}]";
  }
  CHECK_THAT(error_of(json(opened + R"("name":"")" + closed)), has("nest"));
}

TEST_CASE_METHOD(Content, "a sheet's frames keep the file's order, and tags play in their directions") {
  const tw::Sheet read = must(sheet(
      R"({"f 9":)" + frame(1) + R"(,"f 10":)" + frame(2) + R"(,"f 2":)" + frame(3) + '}',
      R"({"name":"back","from":1,"to":2,"direction":"reverse"},{"name":"bounce","from":0,"to":2,"direction":"pingpong"},
         {"name":"thrice","from":0,"to":2,"direction":"pingpong_reverse","repeat":"3"})"));
  CHECK(times_of(read.all) == std::vector{1, 2, 3});
  CHECK(times_of(read["back"]) == std::vector{3, 2});
  CHECK(times_of(read["bounce"]) == std::vector{1, 2, 3, 2});
  CHECK(times_of(read["thrice"]) == std::vector{3, 2, 1, 2, 3, 2, 1});
  CHECK_THROWS_WITH(read["walk"], has("'bounce'"));
}

TEST_CASE_METHOD(Content, "a trimmed frame gets its margins back, and a bad sheet is refused") {
  const std::string trimming =
      R"(,"trimmed":true,"spriteSourceSize":{"x":1,"y":0,"w":2,"h":2},"sourceSize":{"w":4,"h":3})";
  CHECK(text_of(must(sheet('[' + frame(1, trimming) + ']')).all.frames.at(0).image) == ".rg. .b.. ....");
  CHECK_THAT(error_of(sheet(R"([{"frame":{"x":6,"y":0,"w":2,"h":2}}])")), has("tilés.json: frame 0: lies outside"));
  CHECK_THAT(error_of(sheet('[' + frame(1) + ']', R"({"name":"walk","from":0,"to":1})")), has("tag 'walk'"));
  CHECK_THAT(error_of(sheet(R"({"a":)" + frame(1) + R"(,"a":)" + frame(2) + '}')), has("same name"));
  CHECK_THAT(error_of(sheet("[]")), has("no frames"));
}
