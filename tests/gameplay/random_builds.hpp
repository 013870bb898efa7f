#pragma once

// Quests as data, and random patches to them that are written as the manual says.

#include <tickweave/core/random.hpp>

#include "support/catch.hpp"

namespace random_builds {

enum class Kind : std::uint8_t { effect, value, talk, count, delay, sub, all, race, quest };

/// The types that a `value` can have. Neighbours in a pair convert into each other.
enum class Type : std::uint8_t { int16, int64, seconds, milliseconds, real32, real64, text, record, count };

/// A step or a quest. Its place in Build::parts is its identity, which no patch changes.
struct Part {
  Kind kind = Kind::effect;
  std::string name;
  std::size_t quest = 0;
  std::vector<std::size_t> children{};
  int amount = 1;  // A count's target, a delay's seconds, or whom a talk is with.
  Type type = Type::int16;
  bool reopens = false;
  bool present = true;
  std::string guarded_by{};  // The step that its q.reached() names, if it has one.

  /// Its names in earlier builds, each with the quest that it was in.
  std::vector<std::pair<std::size_t, std::string>> history{};

  [[nodiscard]] bool holds_a_sequence() const { return kind == Kind::sub || kind == Kind::quest; }
};

inline constexpr std::size_t quests = 2;
inline constexpr int people = 3;

/// The first parts are the quests.
struct Build {
  std::vector<Part> parts;
};

class Patcher {
public:
  explicit Patcher(tw::Random& random) : random_(&random) {
    for (std::size_t quest = 0; quest != quests; ++quest) build_.parts.push_back({Kind::quest, new_name(), quest});
    for (int step = random.between(4, 9); step > 0; --step) add_step();
    for (int group = random.between(0, 3); group > 0; --group) wrap();
  }

  [[nodiscard]] const Build& build() const { return build_; }

  void patch() {
    for (Part& part : build_.parts) {
      const std::pair place{part.quest, part.name};
      if (std::ranges::find(part.history, place) == part.history.end()) part.history.push_back(place);
    }
    constexpr std::array edits{&Patcher::add_step, &Patcher::add_guarded, &Patcher::remove, &Patcher::restore,
                               &Patcher::move,     &Patcher::move,        &Patcher::rename, &Patcher::wrap,
                               &Patcher::unwrap,   &Patcher::add_branch,  &Patcher::retune, &Patcher::reopen};
    for (int edit = random_->between(1, 3); edit > 0; --edit) (this->*random_->pick(edits))();
  }

private:
  struct Place {
    std::size_t parent;
    std::size_t index;
  };

  std::string new_name() { return 's' + std::to_string(names_++); }
  Part& part(std::size_t id) { return build_.parts[id]; }
  auto at(Place place) { return part(place.parent).children.begin() + static_cast<std::ptrdiff_t>(place.index); }

  template <class Wanted>
  std::optional<std::size_t> any(Wanted wanted) {
    std::vector<std::size_t> found;
    for (std::size_t id = 0; id != build_.parts.size(); ++id) {
      if (wanted(part(id))) found.push_back(id);
    }
    return found.empty() ? std::nullopt : std::optional{random_->pick(found)};
  }

  // Before or after a step of a sequence.
  Place any_gap() {
    const std::size_t parent = *any([](const Part& each) { return each.present && each.holds_a_sequence(); });
    return {parent, random_->between<std::size_t>(0, part(parent).children.size())};
  }

  std::optional<Place> any_step() {
    const Place gap = any_gap();
    return gap.index < part(gap.parent).children.size() ? std::optional{gap} : std::nullopt;
  }

  void set_whereabouts(std::size_t id, bool present, std::size_t quest) {
    part(id).present = present;
    part(id).quest = quest;
    for (const std::size_t child : part(id).children) set_whereabouts(child, present, quest);
  }

  void put(std::size_t id, Place place) {
    part(place.parent).children.insert(at(place), id);
    set_whereabouts(id, true, part(place.parent).quest);
  }

  std::size_t take(Place place) {
    const std::size_t id = *at(place);
    part(place.parent).children.erase(at(place));
    set_whereabouts(id, false, part(id).quest);
    return id;
  }

  std::size_t make(Kind kind) {
    build_.parts.push_back({.kind = kind, .name = new_name(), .amount = random_->between(1, people)});
    return build_.parts.size() - 1;
  }

  void add_step() {
    constexpr std::array kinds{Kind::effect, Kind::effect, Kind::effect, Kind::value,
                               Kind::talk,   Kind::count,  Kind::delay};
    const Place place = any_gap();
    put(make(random_->pick(kinds)), place);
  }

  void add_guarded() {
    const std::optional<Place> place = any_step();
    if (!place) return;
    const std::size_t wait = make(Kind::talk);
    part(wait).guarded_by = part(*at(*place)).name;
    put(wait, *place);
  }

  void remove() {
    if (const std::optional<Place> place = any_step()) removed_.push_back(take(*place));
  }

  void restore() {
    if (removed_.empty()) return;
    put(removed_.back(), any_gap());
    removed_.pop_back();
  }

  // To any sequence of either quest.
  void move() {
    const std::optional<Place> place = any_step();
    if (!place) return;
    const std::size_t id = take(*place);
    put(id, any_gap());
  }

  void rename() {
    part(*any([](const Part& each) { return each.present; })).name = new_name();
  }

  // Puts a run of steps into a sub-quest, and perhaps that into a group with a wait.
  void wrap() {
    const std::optional<Place> place = any_step();
    if (!place) return;
    std::size_t outer = make(Kind::sub);
    const std::size_t most = part(place->parent).children.size() - place->index;
    for (auto count = random_->between<std::size_t>(1, most); count > 0; --count) {
      const std::size_t inner = take(*place);
      part(outer).children.push_back(inner);
    }
    if (random_->chance(0.5)) {
      const std::size_t wait = make(random_->chance(0.5) ? Kind::delay : Kind::count);
      const std::size_t sub = std::exchange(outer, make(random_->chance(0.5) ? Kind::race : Kind::all));
      part(outer).children = {sub, wait};
    }
    put(outer, *place);
  }

  void unwrap() {
    const std::optional<Place> place = any_step();
    if (!place || part(*at(*place)).children.empty()) return;
    std::vector<std::size_t> children = std::exchange(part(take(*place)).children, {});
    std::ranges::reverse(children);
    for (const std::size_t child : children) put(child, *place);
  }

  void add_branch() {
    const auto group =
        any([](const Part& each) { return each.present && (each.kind == Kind::race || each.kind == Kind::all); });
    if (group) put(make(Kind::count), {*group, random_->between<std::size_t>(0, part(*group).children.size())});
  }

  void retune() {
    Part& changed = part(*any([](const Part& each) { return each.present; }));
    changed.amount = random_->between(1, people);
    changed.type = static_cast<Type>(random_->between(0, static_cast<int>(Type::count) - 1));
    if (const auto value = any([](const Part& each) { return each.kind == Kind::value; }))
      part(*value).type = changed.type;
  }

  void reopen() { part(any_gap().parent).reopens = true; }

  tw::Random* random_;
  Build build_;
  std::vector<std::size_t> removed_;
  int names_ = 0;
};

}  // namespace random_builds
