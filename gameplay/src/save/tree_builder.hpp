#pragma once

#include <tickweave/gameplay/save/save_view.hpp>

#include "save/value_walk.hpp"

namespace tickweave::detail {

/// Makes the fields that it visits the members of `root`.
class TreeBuilder final : public ValueVisitor {
public:
  explicit TreeBuilder(const NameTable& names) : names_(&names) {}

  void open(Shape shape, std::size_t /*size*/) override {
    latest().value = shape == Shape::list ? "[]" : "{}";
    open_.push_back(&latest());
  }
  void close() override { open_.pop_back(); }
  void key(std::string_view name) override {
    open_.back()->value.clear();
    open_.back()->members.push_back({std::string{name}});
  }
  void item(std::size_t index) override { key('[' + std::to_string(index) + ']'); }
  void leaf(std::string_view tokens) override { latest().value = leaf_as_json(tokens, *names_); }

  SaveNode root;

private:
  [[nodiscard]] SaveNode& latest() const { return open_.back()->members.back(); }

  const NameTable* names_;
  std::vector<SaveNode*> open_{&root};  // Only the innermost gains members, so none of them moves.
};

}  // namespace tickweave::detail
