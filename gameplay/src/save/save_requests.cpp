#include <tickweave/gameplay/save/detail/save_requests.hpp>

namespace tickweave::detail {
namespace {

Result<SaveGame> attempt(const std::function<SaveGame()>& take) {
  try {
    return take();
  } catch (...) {
    return fail("the game could not be saved", current_error());
  }
}

}  // namespace

void SaveRequests::serve() noexcept {
  for (const auto& [take, taken] : std::exchange(waiting_, {})) taken(attempt(take));
}

}  // namespace tickweave::detail
