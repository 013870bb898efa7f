#include "simulation/field_hashes.hpp"

#include <unordered_map>

#include "save/container.hpp"
#include "save/game_state.hpp"
#include "save/value_walk.hpp"

namespace tickweave::detail {
namespace {

class FieldHasher final : public ValueVisitor {
public:
  struct Field {
    std::uint32_t id;
    std::uint64_t hash;
    std::string path;
  };

  explicit FieldHasher(bool with_paths) : with_paths_(with_paths) {}

  void open(Shape shape, std::size_t size) override {
    constexpr std::size_t most_told_apart = 16;
    if (shape != Shape::record) add(size);
    levels_.push_back({id_, size > most_told_apart, levels_.back().in_crowd || size > most_told_apart});
    if (with_paths_) path_.open();
  }

  void close() override {
    levels_.pop_back();
    if (with_paths_) path_.close();
  }

  void key(std::string_view name) override {
    if (levels_.back().crowded) return any_item(hash_bytes(name));
    id_ = scramble(levels_.back().id + hash_bytes(name));
    if (with_paths_) path_.key(name);
  }

  void item(std::size_t index) override {
    if (levels_.back().crowded) return any_item(0);
    id_ = scramble(levels_.back().id + index + 1);
    if (with_paths_) path_.item(std::to_string(index));
  }

  void leaf(std::string_view tokens) override { add(hash_bytes(tokens)); }

  void add(std::uint64_t value) {
    const auto id = static_cast<std::uint32_t>(id_);
    const std::size_t place =
        levels_.back().in_crowd ? places_.try_emplace(id, fields.size()).first->second : fields.size();
    if (place == fields.size()) fields.push_back({id, 0, path_.text()});
    fields[place].hash = scramble(fields[place].hash + value);
  }

  std::vector<Field> fields;  // In the order of the save.

private:
  struct Level {
    std::uint64_t id = 0;
    bool crowded = false;
    bool in_crowd = false;
  };

  void any_item(std::uint64_t key) {
    id_ = scramble(levels_.back().id);
    if (with_paths_) path_.item("*");
    if (key != 0) add(key);
  }

  bool with_paths_;
  FieldPath path_;
  std::uint64_t id_ = 0;
  std::vector<Level> levels_{1};
  std::unordered_map<std::uint32_t, std::size_t> places_;
};

std::vector<FieldHasher::Field> hash_fields(const WatchedState& state, const NameTable& names, bool with_paths) {
  FieldHasher hasher{with_paths};
  if (state.game) {
    static_cast<void>(walk_fields(state.game->state, names, hasher));  // It has just been written.
    for (const SavedHistory::Section& section : state.game->history.sections) {
      hasher.key("history." + section.name);
      hasher.add(section.entries.digest());
    }
  }
  for (std::size_t at = 0; at != state.watches.size(); ++at) {
    hasher.key("watched state " + std::to_string(at + 1));
    hasher.add(state.watches[at]);
  }
  return std::move(hasher.fields);
}

}  // namespace

std::optional<std::uint64_t> hash_with(std::optional<std::uint64_t> game, const std::vector<std::uint64_t>& watches) {
  for (const std::uint64_t watch : watches) game = (game ? scramble(*game) : 0) + watch;
  return game;
}

std::optional<std::uint64_t> WatchedState::hash() const {
  return hash_with(game ? std::optional{game->hash()} : std::nullopt, watches);
}

std::vector<FieldHash> FieldChanges::after(const WatchedState& state) {
  if (state.game && state.game->names != encoded_names_) {
    encoded_names_ = state.game->names;
    names_ = names_of(*state.game).value();
  }
  std::vector<FieldHash> now;
  now.reserve(last_.size());
  for (const FieldHasher::Field& field : hash_fields(state, names_, false))
    now.emplace_back(field.id, static_cast<std::uint16_t>(field.hash));

  // From one tick to the next, nearly every field is in the same place.
  std::vector<FieldHash> changed;
  const bool same_fields = std::ranges::equal(now, last_, {}, &FieldHash::first, &FieldHash::first);
  if (!same_fields) std::ranges::sort(last_);
  for (std::size_t at = 0; at != now.size(); ++at) {
    if (same_fields ? now[at] != last_[at] : !std::ranges::binary_search(last_, now[at])) changed.push_back(now[at]);
  }
  last_ = std::move(now);
  return changed;
}

std::string first_diverged_field(const Replay& replay, std::size_t ticks, const WatchedState& state) {
  std::unordered_map<std::uint32_t, std::uint16_t> recorded;
  for (std::size_t tick = 0; tick != ticks; ++tick) {
    for (const auto& [id, hash] : replay.ticks[tick].fields) recorded[id] = hash;
  }
  const NameTable names = state.game ? names_of(*state.game).value() : NameTable{};
  for (const FieldHasher::Field& field : hash_fields(state, names, true)) {
    const auto found = recorded.find(field.id);
    if (!recorded.empty() && (found == recorded.end() || found->second != static_cast<std::uint16_t>(field.hash)))
      return field.path;
  }
  return {};
}

}  // namespace tickweave::detail
