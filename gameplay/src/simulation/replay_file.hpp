#pragma once

// After its header, a replay file is a series of entries, one to a block. Each is written before the game acts on it,
// so that a replay reaches the tick that crashed.

#include <tickweave/gameplay/simulation/replay.hpp>
#include <variant>

#include "save/container.hpp"

namespace tickweave::detail {

inline constexpr FileKind replay_kind{"\x89TWR\r\n\x1a\n", "replay", 2};

struct ReplayHeader {
  ReplayStart start;
  double rate = 0;
  void sync(Archive& archive) { archive(start, rate); }
};

/// Of the state after a tick.
struct StateHashes {
  std::optional<std::uint64_t> whole;
  std::vector<FieldHash> changed_fields{};
  void sync(Archive& archive) { archive(whole, changed_fields); }
};

struct TickBegins {
  StateHashes before;
  std::vector<InputEvent> input;
  void sync(Archive& archive) { archive(before, input); }
};

struct ResultArrives {
  OutsideResult result;
  void sync(Archive& archive) { archive(result); }
};

struct CallIsAnswered {
  OutsideResult answer;
  void sync(Archive& archive) { archive(answer); }
};

struct HostActs {
  HostAction action;
  void sync(Archive& archive) { archive(action); }
};

struct RecordingEnds {
  StateHashes last;
  void sync(Archive& archive) { archive(last); }
};

using ReplayEntry = std::variant<TickBegins, ResultArrives, CallIsAnswered, HostActs, RecordingEnds>;

}  // namespace tickweave::detail
