#pragma once

#include <ios>
#include <string_view>
#include <system_error>
#include <vector>

namespace tickweave {

/// A saved std::error_code names its category, and this finds the category again. It starts with the generic, system
/// and iostream ones.
class ErrorCategories {
public:
  void add(const std::error_category& category) {
    if (find(category.name()) == nullptr) known_.push_back(&category);
  }

  /// Null if there is none of that name.
  [[nodiscard]] const std::error_category* find(std::string_view name) const {
    for (const std::error_category* const category : known_) {
      if (category->name() == name) return category;
    }
    return nullptr;
  }

private:
  std::vector<const std::error_category*> known_{&std::generic_category(), &std::system_category(),
                                                 &std::iostream_category()};
};

}  // namespace tickweave
