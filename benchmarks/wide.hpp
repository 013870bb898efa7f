#pragma once

#include "report.hpp"

namespace bench {

/// A workload with no peer. It runs at two sizes, and must cost about the same per operation at both.
struct Wide {
  std::string name;
  std::string per;  ///< What an operation is.
  int size;         ///< The larger. The other is a tenth of it.
  std::function<std::unique_ptr<Contestant>(int size)> make;
  Plan plan{3, 3, 3, 0};
  std::optional<double> most_ms{};  ///< For a whole step at the larger size.
};

[[nodiscard]] std::vector<Wide> wide_tasks();
[[nodiscard]] std::vector<Wide> wide_quests();
[[nodiscard]] std::vector<Wide> wide_pictures();

}  // namespace bench
