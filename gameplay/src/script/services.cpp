#include <algorithm>
#include <tickweave/core/result.hpp>
#include <tickweave/gameplay/script/services.hpp>

namespace tickweave {

void Services::put(Service service) {
  std::erase_if(services_, [&](const Service& other) { return other.type == service.type; });
  services_.push_back(std::move(service));
}

void* Services::find(detail::TypeId type, bool only_to_read, std::string_view name) const {
  const auto found = std::ranges::find(services_, type, &Service::type);
  if (found == services_.end()) {
    throw Misuse{"there is no service of type " + std::string{name} +
                 ". Add one to the game's Services, or pass the callable the argument that it lacks"};
  }
  if (found->read_only && !only_to_read) throw Misuse{"the service " + std::string{name} + " was added as const"};
  return found->object.get();
}

}  // namespace tickweave
