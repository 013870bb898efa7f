#include "live/channel.hpp"

#include <cstring>

namespace tickweave::live {

void Channel::send(const Message& message) {
  const Bytes body = to_packed_bytes(message);
  const std::size_t size = body.size();
  write({reinterpret_cast<const char*>(&size), sizeof size});
  write(body);
  exchange();
}

std::optional<Message> Channel::receive() {
  exchange();
  std::size_t size = 0;
  if (incoming.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, incoming.data(), sizeof size);
  if (incoming.size() - sizeof size < size) return std::nullopt;
  Result<Message> message = from_bytes<Message>(std::string_view{incoming}.substr(sizeof size, size));
  incoming.erase(0, sizeof size + size);
  if (!message)
    throw std::runtime_error{"tickweave-live and the game are of different versions. Start `./dev live` again"};
  return std::move(*message);
}

}  // namespace tickweave::live
