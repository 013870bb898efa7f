#pragma once

// Looking into a save without the game that wrote it.

#include <tickweave/gameplay/save/save_game.hpp>

namespace tickweave {

/// The whole save as indented JSON. Of a save of format 1, what the game itself wrote is shown as bytes.
[[nodiscard]] Result<std::string> to_json(const SaveGame& save);

/// One value of a save.
struct SaveField {
  std::string path;   ///< Such as `world.foes[2].health`.
  std::string value;  ///< As JSON.

  /// Whether only its place or its number says what it means: it is an unnamed field that is not the first, an enum
  /// without names, or bytes of format 1.
  bool by_position = false;
};

/// Every value, in the order of the JSON.
[[nodiscard]] Result<std::vector<SaveField>> fields_of(const SaveGame& save);

/// A value of a save, with those that it holds.
struct SaveNode {
  /// Null if it has no member of that name.
  [[nodiscard]] const SaveNode* find(std::string_view member) const;

  std::string name;     ///< That of a field, a key, or an index such as `[2]`.
  std::string value{};  ///< As JSON. It is empty if it holds others.
  std::vector<SaveNode> members{};
};

/// The whole save as a tree, in the order of the JSON.
[[nodiscard]] Result<SaveNode> tree_of(const SaveGame& save);

struct SaveDifference {
  /// Such as `world.gold: 5, then 55`. It is safe to show on a terminal.
  [[nodiscard]] std::string text() const;

  std::string path;
  std::optional<std::string> first;  ///< As JSON, or nothing if that save lacks the field.
  std::optional<std::string> second;
};

/// The fields that differ, but for the dates and thumbnails of the saves.
[[nodiscard]] Result<std::vector<SaveDifference>> compare_saves(const SaveGame& first, const SaveGame& second);

}  // namespace tickweave
