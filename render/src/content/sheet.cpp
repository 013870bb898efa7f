#include <algorithm>
#include <tickweave/core/files.hpp>
#include <tickweave/render/canvas.hpp>
#include <tickweave/render/sheet.hpp>

#include "fields.hpp"

namespace tickweave {
namespace detail {
namespace {

namespace fs = std::filesystem;

// Of all frames together, untrimmed; and of all tags together, with their repeats.
constexpr std::int64_t max_sheet_pixels = std::int64_t{1} << 28;
constexpr std::int64_t max_played_frames = 1 << 22;

// The document sorts the members of an object, which would put frame 10 before frame 2.
std::vector<std::string> frame_names_in_order(std::string_view text) {
  std::vector<std::string> names;
  bool in_frames = false;
  const Json nothing_kept = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (event == Json::parse_event_t::key && depth == 1) in_frames = parsed == "frames";
    if (event == Json::parse_event_t::key && depth == 2 && in_frames) names.push_back(parsed.get<std::string>());
    // The parser searches all that it has kept at the end of each object.
    return depth == 0 || (depth == 1 && in_frames);
  });
  return names;
}

Rect read_rect(const Fields& fields) {
  return {fields.integer("x", -Image::max_side, Image::max_side, 0),
          fields.integer("y", -Image::max_side, Image::max_side, 0), fields.integer("w", 0, Image::max_side),
          fields.integer("h", 0, Image::max_side)};
}

class SheetReader {
public:
  Sheet read(const fs::path& path, std::string_view text) {
    const Json document = parse_json(text);
    const Fields root{document};
    const Json* const frames = root.find("frames");
    if (frames == nullptr || frames->empty()) throw Refusal{"is not an Aseprite sheet: it has no frames"};
    const Fields meta = root["meta"];
    image_ = or_refuse(Image::load(meta.has("image") ? meta.file("image", path.parent_path())
                                                     : fs::path{path}.replace_extension(".png")));
    if (meta.has("size") && read_rect(meta["size"]).size() != image_.size())
      throw Refusal{"its image is not the size that it states"};

    if (frames->is_object()) {
      const std::vector<std::string> names = frame_names_in_order(text);
      if (names.size() != frames->size()) throw Refusal{"two frames have the same name; export it as an array"};
      for (const std::string& name : names) add_frame(frames->at(name));
    } else {
      for (const Json& frame : root.list("frames")) add_frame(frame);
    }
    for (const Json& tag : meta.list("frameTags")) {
      const std::string name = Fields{tag}.text("name");
      within("tag '" + name + "'", [&] { sheet_.tags.try_emplace(name, read_tag(Fields{tag})); });
    }
    return std::move(sheet_);
  }

private:
  void add_frame(const Json& frame) {
    within("frame " + std::to_string(sheet_.all.frames.size()),
           [&] { sheet_.all.frames.push_back(read_frame(Fields{frame})); });
  }

  AnimationFrame read_frame(const Fields& frame) {
    if (frame.flag("rotated", false)) throw Refusal{"rotated frames are not supported"};
    const Rect area = read_rect(frame["frame"]);
    if (!area.empty() && (area & Rect::of(image_.size())) != area) throw Refusal{"lies outside the image"};
    const bool trimmed = frame.flag("trimmed", false);
    const Size size = trimmed ? read_rect(frame["sourceSize"]).size() : area.size();
    pixels_ += std::max(size.area(), area.size().area());
    if (pixels_ > max_sheet_pixels)
      throw Refusal{"the frames are over the limit of " + std::to_string(max_sheet_pixels) + " pixels"};

    Image image = image_.part(area);
    if (trimmed) {
      Canvas whole{size};
      whole.draw(image, read_rect(frame["spriteSourceSize"]).corner());
      image = Image{std::move(whole)};
    }
    return {std::move(image), std::chrono::milliseconds{frame.integer("duration", 0, 1 << 24, 100)}};
  }

  Animation read_tag(const Fields& tag) {
    const int last = static_cast<int>(sheet_.all.frames.size()) - 1;
    const int from = tag.integer("from", 0, last);
    const int to = tag.integer("to", from, last);
    const std::string direction = tag.text("direction", "forward");
    const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
    bool backwards = direction == "reverse" || direction == "pingpong_reverse";
    if (!bounces && !backwards && direction != "forward")
      throw Refusal{"has the unknown direction '" + direction + "'"};

    // In Aseprite each direction of a ping-pong is one repeat. With no count, this is one turn of the loop.
    const int repeats = tag.integer("repeat", 0, 65'535, 0);
    const int passes = repeats > 0 ? repeats : 1 + static_cast<int>(bounces);
    played_frames_ += std::int64_t{passes} * (to - from + 1);
    if (played_frames_ > max_played_frames)
      throw Refusal{"the tags are over the limit of " + std::to_string(max_played_frames) + " frames"};
    Animation animation;
    for (int pass = 0; pass < passes; ++pass, backwards = backwards != bounces) {
      for (int step = bounces && pass > 0 ? 1 : 0; step <= to - from; ++step) {
        animation.frames.push_back(sheet_.all.frames[static_cast<std::size_t>(backwards ? to - step : from + step)]);
      }
    }
    if (bounces && repeats == 0 && to != from) animation.frames.pop_back();
    return animation;
  }

  Sheet sheet_;
  Image image_;
  std::int64_t pixels_ = 0;
  std::int64_t played_frames_ = 0;
};

}  // namespace
}  // namespace detail

Result<Sheet> Sheet::load(const std::filesystem::path& path) {
  const Result<std::string> text = read_file(path, detail::max_document_size);
  if (!text) return fail(text.error());
  try {
    return detail::within(path.string(), [&] { return detail::SheetReader{}.read(path, *text); });
  } catch (const detail::Refusal& refusal) {
    return fail(Error{refusal.what()});
  }
}

const Animation& Sheet::operator[](std::string_view tag) const {
  if (const auto found = tags.find(tag); found != tags.end()) return found->second;
  std::string known;
  for (const auto& [name, animation] : tags) known += " '" + name + "'";
  throw Misuse{"the sheet has no tag '" + std::string{tag} + "'; it has" + (known.empty() ? " none" : known)};
}

Duration Animation::length() const {
  Duration sum{};
  for (const AnimationFrame& frame : frames) sum = later(sum, frame.time);
  return sum;
}

const AnimationFrame& Animation::at(Duration time) const {
  if (frames.empty()) throw Misuse{"the animation has no frames"};
  const Duration loop = length();
  if (loop > Duration{}) {
    time = std::max(time, Duration{}) % loop;
    for (const AnimationFrame& frame : frames) {
      if (time < frame.time) return frame;
      time -= frame.time;
    }
  }
  return frames.at(0);
}

}  // namespace tickweave
