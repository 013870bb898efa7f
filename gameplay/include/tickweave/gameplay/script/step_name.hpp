#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <tickweave/gameplay/script/detail/saved_value.hpp>
#include <vector>

namespace tickweave {

/// A step's name, and what earlier versions of the game knew it as.
struct StepName {
  struct Former {
    std::string quest;  ///< Empty for a name that it had in this quest, under the same prefix.
    std::string step;   ///< Empty if it had the same name.
  };

  template <std::convertible_to<std::string_view> S>
  StepName(const S& text) : name(std::string_view{text}) {}

  /// It had another name. List every one that was released, since players skip versions.
  [[nodiscard]] StepName was(std::string_view old_name) && {
    former.push_back({{}, std::string{old_name}});
    return std::move(*this);
  }

  /// It was in the quest with that id, under `old_name` if that differs. The old name includes any prefix.
  /// For a step that holds others, they all were.
  [[nodiscard]] StepName was_in(std::string_view quest, std::string_view old_name = {}) && {
    former.push_back({std::string{quest}, std::string{old_name}});
    return std::move(*this);
  }

  /// Its result had another type. `convert` takes the old result and gives the new, and captures nothing.
  /// The save keeps the old one, so an earlier build can still read it.
  template <class Convert>
  [[nodiscard]] StepName converted(Convert convert) && {
    converters.push_back(detail::converter_of(+convert));
    return std::move(*this);
  }

  std::string name;
  std::vector<Former> former;
  std::vector<detail::Converter> converters;
};

}  // namespace tickweave
