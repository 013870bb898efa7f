#include <algorithm>
#include <cmath>
#include <tickweave/render/tile_map.hpp>

namespace tickweave {
namespace {

constexpr int side = TileGrid::chunk_side;

Point within_chunk(Point at) { return {at.x & (side - 1), at.y & (side - 1)}; }

std::uint64_t chunk_key(Point at) {
  const Point corner = at - within_chunk(at);
  return (std::uint64_t{static_cast<std::uint32_t>(corner.x)} << 32U) | static_cast<std::uint32_t>(corner.y);
}

std::ptrdiff_t place_in_chunk(Point at) { return (std::ptrdiff_t{within_chunk(at).y} * side) + within_chunk(at).x; }

}  // namespace

const Cell* TileGrid::run_from(Point at) const {
  const auto chunk = chunks_.find(chunk_key(at));
  return chunk == chunks_.end() ? nullptr : chunk->second.data() + place_in_chunk(at);
}

Cell TileGrid::operator[](Point at) const {
  const Cell* const cell = run_from(at);
  return cell != nullptr ? *cell : Cell{};
}

void TileGrid::for_each(const std::function<void(Point, Cell)>& visit) const {
  for (const auto& [key, chunk] : chunks_) {
    const Point corner{static_cast<int>(key >> 32U), static_cast<int>(key)};
    for (int place = 0; place < side * side; ++place) {
      const Cell cell = chunk[static_cast<std::size_t>(place)];
      if (cell.id() != 0) visit(corner + Point{place % side, place / side}, cell);
    }
  }
}

void TileGrid::set(Point at, Cell cell) { set_row(at, {&cell, 1}); }

void TileGrid::set_row(Point start, std::span<const Cell> cells) {
  while (!cells.empty()) {
    const auto run = cells.first(std::min(cells.size(), static_cast<std::size_t>(side - within_chunk(start).x)));
    if (std::ranges::any_of(run, [](Cell cell) { return cell.id() != 0; }) || chunks_.contains(chunk_key(start))) {
      std::ranges::copy(run, chunks_[chunk_key(start)].data() + place_in_chunk(start));
      extent_ = extent_ | Rect::at(start - within_chunk(start), {side, side});
    }
    start.x += static_cast<int>(run.size());
    cells = cells.subspan(run.size());
  }
}

const MapLayer* TileMap::layer(std::string_view name) const {
  const auto found = std::ranges::find(layers, name, &MapLayer::name);
  return found != layers.end() ? &*found : nullptr;
}

MapLayer* TileMap::layer(std::string_view name) { return const_cast<MapLayer*>(std::as_const(*this).layer(name)); }

const MapObject* TileMap::object(std::string_view name) const {
  for (const MapLayer& each : layers) {
    const auto found = std::ranges::find(each.objects, name, &MapObject::name);
    if (found != each.objects.end()) return &*found;
  }
  return nullptr;
}

Rect TileMap::bounds() const {
  const Rect pixels{area.x * tile_size.width, area.y * tile_size.height, area.width * tile_size.width,
                    area.height * tile_size.height};
  Rect around = pixels;
  for (const MapLayer& each : layers) {
    const auto outwards = [](float offset) { return std::copysign(std::ceil(std::abs(offset)), offset); };
    around = around | pixels.moved(Vec2{outwards(each.offset.x), outwards(each.offset.y)}.rounded());
  }
  return around;
}

MapView MapView::layers(std::size_t first, std::size_t end, int on_layer) const {
  MapView view = *this;
  view.first_layer = first;
  view.end_layer = end;
  view.layer = on_layer;
  return view;
}

TileMap& MapView::edit() {
  ++shared_->edits;
  return shared_->map;
}

}  // namespace tickweave
