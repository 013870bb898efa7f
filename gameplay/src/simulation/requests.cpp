#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/simulation/requests.hpp>

namespace tickweave {

void Requests::carry_out() {
  // An action may add or drop requests, so each is taken out of its place before it runs.
  const Finally tidy{[this] { std::erase_if(waiting_, [](const Request& request) { return !request.action; }); }};
  for (std::size_t at = 0; at < waiting_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    if (const auto action = std::exchange(waiting_[at].action, nullptr)) action();
  }
}

void Requests::drop(Kind kind) {
  std::erase_if(waiting_, [kind](const Request& request) { return request.kind == kind; });
}

}  // namespace tickweave
