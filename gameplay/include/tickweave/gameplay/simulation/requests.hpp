#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace tickweave {

/// What a game asks its host to do to the outside world, and learns nothing from. The host carries them out after the
/// ticks of a frame, and drops those of ticks that it simulates again.
class Requests {
public:
  enum class Kind : std::uint8_t {
    passing,  ///< Such as a sound or a rumble. A replay repeats it.
    lasting,  ///< Such as writing a file. A replay does not, and the end of the game does not lose it.
  };

  void add(Kind kind, std::function<void()> action) { waiting_.push_back({kind, std::move(action)}); }

  /// In the order they were added. If one throws, those after it stay.
  void carry_out();

  void drop() { waiting_.clear(); }
  void drop(Kind kind);

private:
  struct Request {
    Kind kind;
    std::function<void()> action;
  };

  std::vector<Request> waiting_;
};

}  // namespace tickweave
