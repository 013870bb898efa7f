#include <algorithm>
#include <tickweave/core/result.hpp>
#include <tickweave/gameplay/script/services.hpp>

namespace tickweave {

void Services::put(Service service) {
  std::erase_if(services_, [&](const Service& other) { return other.type == service.type; });
  services_.push_back(std::move(service));
}

const Services::Service* Services::find(detail::TypeId type) const {
  auto found = std::ranges::find_if(services_, [&](const Service& service) { return type.is_plainly(service.type); });
  if (found == services_.end()) found = std::ranges::find(services_, type, &Service::type);
  return found != services_.end() ? &*found : nullptr;
}

void* Services::find(detail::TypeId type, bool only_to_read, std::string_view name) const {
  const Service* const found = find(type);
  if (found == nullptr) {
    throw Misuse{"there is no service of type " + std::string{name} +
                 ". Add one to the game's Services, or pass the callable the argument that it lacks"};
  }
  if (found->read_only && !only_to_read) throw Misuse{"the service " + std::string{name} + " was added as const"};
  return found->object.get();
}

}  // namespace tickweave
