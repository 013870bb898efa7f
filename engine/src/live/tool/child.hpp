#pragma once

#include "live/channel.hpp"

namespace tickweave::live {

/// A process that this one has started, with a channel to it. It is killed if it outlives this object.
class Child {
public:
  enum class Role : std::uint8_t {
    game,   ///< It shares the terminal, and finds its end of the channel through `channel_variable`.
    build,  ///< What it prints comes down the channel as it is. It has a process group of its own.
  };

  struct Ending {
    /// Such as `crashed (Segmentation fault)`.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool is_success() const { return status == 0 && signal == 0; }

    int status = 0;
    int signal = 0;
  };

  /// Each of `environment` is NAME=value.
  [[nodiscard]] static Result<std::unique_ptr<Child>> start(Role role, std::vector<std::string> command,
                                                            std::vector<std::string> environment = {});

  Child(Role role, int id, int descriptor) : channel(descriptor), role_(role), id_(id) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Nothing while it runs.
  [[nodiscard]] std::optional<Ending> ending();

  /// Asks a build to stop, with all that it has started.
  void interrupt() const;

  Channel channel;

private:
  Role role_;
  int id_;
  std::optional<Ending> ending_;
};

/// From now on Ctrl-C and other requests to end are only noted, for asked_to_end().
void hold_signals();
[[nodiscard]] bool asked_to_end();

}  // namespace tickweave::live
