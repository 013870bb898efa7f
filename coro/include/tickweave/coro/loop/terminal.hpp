#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <tickweave/core/input_event.hpp>

namespace tickweave {

/// Turns what a terminal sends into events. Terminals do not report releases, so each key is a press, its text if it
/// has any, and a release. Unknown sequences are dropped.
class TerminalDecoder {
public:
  /// An escape with a key right behind it is Alt and that key. Only in a script, such as a pipe or a file, is it Escape
  /// when that key is a space or a control character.
  enum class Source : std::uint8_t { keyboard, script };

  explicit TerminalDecoder(Source source = Source::keyboard) : source_(source) {}

  /// Keeps an unfinished sequence for the next call.
  void feed(std::string_view bytes, std::vector<InputEvent>& events);

  /// Call when no more is coming for now: an escape with nothing after it was the Escape key.
  void pause(std::vector<InputEvent>& events);

private:
  /// Decodes one key from the front of `rest`, and returns how many bytes it took, or zero if it needs more.
  std::size_t decode(std::string_view rest, std::vector<InputEvent>& events);

  Source source_;
  std::string unfinished_;
  bool after_return_ = false;
};

/// Keys from a terminal, a pipe or a file, for Loop::add_source().
/// A terminal is switched to unbuffered input without echo, and restored however the process ends, even by SIGKILL.
class Terminal final : public EventSource {
public:
  struct Options {
    int descriptor = 0;       ///< Standard input.
    bool quit_at_end = true;  ///< At the end of input, or Ctrl-D on a terminal.
  };

  Terminal();
  explicit Terminal(Options options);
  ~Terminal() override;

  void poll(std::vector<InputEvent>& events) override;

  /// True once the input has ended.
  [[nodiscard]] bool ended() const { return ended_; }

private:
  class RawMode;

  Options options_;
  std::unique_ptr<RawMode> raw_mode_;
  TerminalDecoder decoder_;
  bool ended_ = false;
};

}  // namespace tickweave
