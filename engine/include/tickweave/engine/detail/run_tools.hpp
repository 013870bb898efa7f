#pragma once

// What run() gains from tickweave::inspector and tickweave::live. A program that does not link them has none of it.

#include <tickweave/engine/engine.hpp>

namespace tickweave::detail {

/// The game's side of live reload.
class LiveSession {
public:
  virtual ~LiveSession() = default;

  /// For WindowOptions.
  [[nodiscard]] virtual std::uintptr_t frame() const = 0;

  /// Goes on from the game of an earlier process, and from then on answers in each frame. False if there was none.
  [[nodiscard]] virtual Result<bool> take_over(const Services& services) = 0;

  /// Whether this process is ending because a later one has the game.
  [[nodiscard]] virtual bool replaced() const = 0;
};

/// Adds the Inspector to the services. With no `toggle` it shows only notices.
void add_inspector(Services& services, std::optional<Control> toggle);

/// Null unless tickweave-live started this process.
[[nodiscard]] std::unique_ptr<LiveSession> join_live_session();

struct RunTools {
  decltype(&detail::add_inspector) add_inspector = nullptr;
  decltype(&detail::join_live_session) join_live_session = nullptr;
};

// Each of those targets defines its macro for the programs that link it. Not inline, since it differs between files.
constexpr RunTools linked_tools{
#ifdef TICKWEAVE_INSPECTOR
    .add_inspector = add_inspector,
#endif
#ifdef TICKWEAVE_LIVE
    .join_live_session = join_live_session,
#endif
};

}  // namespace tickweave::detail
