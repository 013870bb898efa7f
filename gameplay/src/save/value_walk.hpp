#pragma once

// Reads saved values without their types, as a tree of objects, lists and leaves.

#include <tickweave/core/detail/name_table.hpp>

namespace tickweave::detail {

class ValueVisitor {
public:
  enum class Shape : std::uint8_t { record, map, list };

  /// Its members follow, and then close(). `size` is zero for a record.
  virtual void open(Shape shape, std::size_t size) = 0;
  virtual void close() = 0;

  // One of these comes before each member. An unnamed field is `#0`, `#1` and so on.
  virtual void key(std::string_view name) = 0;
  virtual void item(std::size_t index) = 0;

  /// A value that holds no others, as its tokens.
  virtual void leaf(std::string_view tokens) = 0;

protected:
  ~ValueVisitor() = default;
};

/// Visits the fields of `record`, with no open() or close() around them.
[[nodiscard]] Result<> walk_fields(std::string_view record, const NameTable& names, ValueVisitor& visitor);

/// A leaf as JSON.
[[nodiscard]] std::string leaf_as_json(std::string_view tokens, const NameTable& names);

/// A JSON string that is also safe on a terminal.
[[nodiscard]] std::string quoted(std::string_view text);

/// Keeps the path of the member that is being visited, such as `world.foes[2].at`.
class FieldPath {
public:
  void open() { starts_.push_back(text_.size()); }
  void close();
  void key(std::string_view name);
  void item(std::string_view index);

  [[nodiscard]] const std::string& text() const { return text_; }

private:
  std::string text_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace tickweave::detail
