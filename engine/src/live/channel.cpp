#include "live/channel.hpp"

#include <cstring>

namespace tickweave::live {

// A timeline can be tens of megabytes, so room is made for a message beforehand, and it is encoded in place.
void Channel::send(const Message& message) {
  constexpr std::size_t usual_rest = std::size_t{1} << 16U;
  const std::size_t start = outgoing.size() + sizeof(std::size_t);
  outgoing.reserve(start + usual_rest + (message.estate.past ? message.estate.past->size() : 0));
  outgoing.resize(start);
  detail::save_with(Archive::packing_to(outgoing), message);
  const std::size_t size = outgoing.size() - start;
  std::memcpy(&outgoing[start - sizeof size], &size, sizeof size);
  exchange();
}

std::optional<Message> Channel::receive() {
  exchange();
  std::size_t size = 0;
  if (incoming.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, incoming.data(), sizeof size);
  incoming.reserve(sizeof size + size);
  if (incoming.size() - sizeof size < size) return std::nullopt;
  Result<Message> message = from_bytes<Message>(std::string_view{incoming}.substr(sizeof size, size));
  incoming.erase(0, sizeof size + size);
  if (!message)
    throw std::runtime_error{"tickweave-live and the game are of different versions. Start `./dev live` again"};
  return std::move(*message);
}

}  // namespace tickweave::live
