#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace tickweave {

/// `log.emit(Looted{"gold", 5})`
struct Looted {
  static constexpr std::string_view name = "looted";

  Looted() = default;
  explicit Looted(std::string what, int how_many = 1) : item(std::move(what)), count(how_many) {}

  [[nodiscard]] const std::string& key() const { return item; }
  void sync(auto& archive) { archive("item", item, "count", count); }

  std::string item;
  int count = 1;
};

/// `log.emit(Killed{"rat"})`
struct Killed {
  static constexpr std::string_view name = "killed";

  Killed() = default;
  explicit Killed(std::string what, int which = 0) : kind(std::move(what)), id(which) {}

  [[nodiscard]] const std::string& key() const { return kind; }
  void sync(auto& archive) { archive("kind", kind, "id", id); }

  std::string kind;
  int id = 0;  ///< For games that tell their creatures apart.
};

/// `log.emit(Talked{"miller"})`
struct Talked {
  static constexpr std::string_view name = "talked";

  Talked() = default;
  explicit Talked(std::string to) : person(std::move(to)) {}

  [[nodiscard]] const std::string& key() const { return person; }
  void sync(auto& archive) { archive("person", person); }

  std::string person;
};

}  // namespace tickweave
