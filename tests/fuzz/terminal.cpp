#include <tickweave/core/archive.hpp>
#include <tickweave/coro/loop/terminal.hpp>

#include "fuzz.hpp"

namespace {

tickweave::Bytes decoded(std::string_view input, std::size_t piece) {
  tickweave::TerminalDecoder decoder;
  std::vector<tickweave::InputEvent> events;
  for (std::size_t at = 0; at < input.size(); at += piece) decoder.feed(input.substr(at, piece), events);
  decoder.pause(events);
  require(events.size() <= 5 * input.size());
  return tickweave::to_bytes(events);
}

}  // namespace

// How the bytes are split between reads must not matter.
void fuzz(std::string_view input) {
  const tickweave::Bytes whole = decoded(input, input.size());
  require(decoded(input, 1) == whole && decoded(input, 3) == whole);
}
