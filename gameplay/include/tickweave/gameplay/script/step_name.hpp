#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace tickweave {

/// A step's name, and the names that it had in earlier versions of the game.
struct StepName {
  template <std::convertible_to<std::string_view> S>
  StepName(const S& text) : name(std::string_view{text}) {}

  [[nodiscard]] StepName was(std::string_view old_name) && {
    former.emplace_back(old_name);
    return std::move(*this);
  }

  [[nodiscard]] bool matches(std::string_view other) const;

  std::string name;
  std::vector<std::string> former;
};

}  // namespace tickweave
