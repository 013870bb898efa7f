#pragma once

// What tickweave-live and the processes of a game say to each other. A reload goes like this:
//
//     old game              tickweave-live              new game
//        | -- Backup (often) --> |  builds, and starts --> |  opens its window, loads its assets
//        | <------ HandOver ---- | <------ Ready --------- |
//        | -- Handed, waits ---> | ------- Start --------> |  takes over, plays a tick
//        | <------ Leave ------- | <------ Drawn --------- |
//
// If the new one says Refused, ends or hangs, the old one gets GoOn instead.

#include <tickweave/core/archive.hpp>

namespace tickweave::live {

// The environment variables that a game's process is given.
inline constexpr const char* channel_variable = "TICKWEAVE_LIVE_CHANNEL";
inline constexpr const char* frame_variable = "TICKWEAVE_LIVE_FRAME";

/// All that one process leaves to the next.
struct Estate {
  void sync(Archive& archive) { archive(present, past, paused, inspector); }

  Bytes present;              // Empty if no game has run yet.
  std::optional<Bytes> past;  // It can be large, so a backup has it only after a new branch, or a change of loop.
  bool paused = false;
  Bytes inspector;
};

struct Message {
  enum class Kind : std::uint8_t {
    // From a game.
    ready,
    backup,
    handed,
    drawn,    // `text` is what the patch did.
    refused,  // `text` is why.

    // To a game.
    start,
    hand_over,
    go_on,
    leave,
    quit,
    problem,  // `text` is to be shown.
  };

  void sync(Archive& archive) { archive(kind, text, tick, estate); }

  Kind kind = Kind::ready;
  std::string text{};
  std::int64_t tick = 0;
  Estate estate{};
};

}  // namespace tickweave::live
