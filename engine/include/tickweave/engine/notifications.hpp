#pragma once

#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/log/game_log.hpp>
#include <tickweave/render/things.hpp>

namespace tickweave {

struct NotificationOptions {
  Duration lifetime = std::chrono::seconds{5};
  std::size_t most_lines = 6;
};

/// Keeps `text` showing a line for each recent E in the log, oldest first, until it is cancelled.
/// `describe` gives an event's line. It reads the log's history, so the lines survive a save and a load.
template <class E>
Task<> notify(const GameLog& log, Text& text, std::string (*describe)(const E&), NotificationOptions options = {}) {
  std::pair<EntryId, std::size_t> shown;
  for (;;) {
    const History<E> recent = log.recent<E>(std::min(options.lifetime, log.retention()));
    const std::pair now{recent.empty() ? 0 : recent[recent.size() - 1].id, recent.size()};
    if (std::exchange(shown, now) != now) {
      text.text.clear();
      const std::size_t first = recent.size() > options.most_lines ? recent.size() - options.most_lines : 0;
      for (std::size_t at = first; at < recent.size(); ++at) text.text += describe(recent[at].event) + '\n';
    }
    co_await late();
  }
}

}  // namespace tickweave
