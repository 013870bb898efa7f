#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <tickweave/core/text.hpp>
#include <tickweave/loop.hpp>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/tasks.hpp"

namespace {

// The presses by name, and the text in quotes.
std::string decode(std::string_view bytes, std::size_t piece) {
  tw::TerminalDecoder decoder;
  std::vector<tw::InputEvent> events;
  for (std::size_t at = 0; at < bytes.size(); at += piece) decoder.feed(bytes.substr(at, piece), events);
  decoder.pause(events);
  std::string text;
  for (const tw::InputEvent& event : events) {
    if (event.kind == tw::InputEvent::Kind::press) text += std::string{event.control.name()} + ' ';
    if (event.kind == tw::InputEvent::Kind::text) text += '"' + tw::encode_utf8({&event.character, 1}) + "\" ";
  }
  return text;
}

int spaces_from(int descriptor) {
  tw::Loop loop{{.rate = 1000, .quit_key = tw::Key::escape}};
  tw::Terminal terminal{{.descriptor = descriptor}};
  loop.add_source(terminal);
  int spaces = 0;
  loop.run(count(loop.input().pressed(tw::Key::space), spaces));
  return spaces;
}

struct PseudoTerminal {
  PseudoTerminal() {
    REQUIRE((keyboard >= 0 && ::grantpt(keyboard) == 0 && ::unlockpt(keyboard) == 0));
    device = ::open(::ptsname(keyboard), O_RDWR | O_NOCTTY);
  }
  ~PseudoTerminal() {
    ::close(device);
    ::close(keyboard);
  }

  [[nodiscard]] bool echoes() const {
    termios mode{};
    return ::tcgetattr(device, &mode) == 0 && (mode.c_lflag & ECHO) != 0;
  }

  int keyboard = ::posix_openpt(O_RDWR | O_NOCTTY);
  int device = -1;
};

}  // namespace

TEST_CASE("terminal bytes become keys and text, however they are split") {
  const std::size_t piece = GENERATE(1U, 2U, 100U);
  CHECK(decode("A é\r\n\x7f", piece) == "a \"A\" space \" \" \"é\" enter backspace ");
  CHECK(decode("\x1b[A\x1bOP\x1b[1;5C\x1b[15~\x1b[[B\x1b[200~\x1b", piece) == "up f1 right f5 f2 escape ");
  CHECK(decode("\xef\xbb\xbf\x1b\x1bq\xc3q", piece) == "escape left_alt q \"\uFFFD\" q \"q\" ");
}

TEST_CASE("Alt with a key is not Escape, and rxvt's sequences swallow nothing") {
  const std::size_t piece = GENERATE(1U, 2U, 100U);
  CHECK(decode("\x1bx\x1b \x1b\x1b[A\x1bé\x1b[", piece) == "left_alt x left_alt space up \"é\" left_alt left_bracket ");
  CHECK(decode("\x1b[2$a\x1b[3^\x1b[?1;2$yb", piece) == "insert a \"a\" del b \"b\" ");
}

TEST_CASE("a game reads a file or a pipe to its end or its quit key") {
  const Scratch scratch;
  for (const auto& [keys, spaces] : {std::pair{"   ", 3}, {"", 0}, {"  \x1b  ", 2}}) {
    const int file = ::open(scratch.write("keys", keys).c_str(), O_RDONLY);
    CHECK(spaces_from(file) == spaces);
    ::close(file);

    std::array<int, 2> pipe{};
    REQUIRE(::pipe(pipe.data()) == 0);
    REQUIRE(::write(pipe[1], keys, std::string_view{keys}.size()) >= 0);
    ::close(pipe[1]);
    CHECK(spaces_from(pipe[0]) == spaces);
    CHECK((::fcntl(pipe[0], F_GETFL) & O_NONBLOCK) == 0);
    ::close(pipe[0]);
  }
}

TEST_CASE_METHOD(PseudoTerminal, "a terminal gives keys without Enter, and is restored however the game ends") {
  Process game{[&] {
    const tw::Terminal raw{{.descriptor = device}};
    std::puts("ready");
    std::fflush(stdout);
    return spaces_from(device);
  }};
  REQUIRE(game.read_until("ready"));
  CHECK_FALSE(echoes());
  SECTION("by its quit key") {
    REQUIRE(::write(keyboard, "  \x1b", 3) == 3);
    CHECK(game.finish() == 2);
  }
  SECTION("by Ctrl-D") {
    REQUIRE(::write(keyboard, " \x04", 2) == 2);
    CHECK(game.finish() == 1);
  }
  CHECK(echoes());
}

TEST_CASE_METHOD(PseudoTerminal, "a terminal is restored even after SIGKILL") {
  Process game{[&] {
    const tw::Terminal raw{{.descriptor = device}};
    return std::raise(SIGKILL);
  }};
  CHECK(game.finish() == -SIGKILL);
  // The guardian holds the last other descriptor of the device, so the keyboard side reads an error once it is done.
  ::close(std::exchange(device, -1));
  char nothing = 0;
  CHECK(::read(keyboard, &nothing, 1) <= 0);
  device = ::open(::ptsname(keyboard), O_RDWR | O_NOCTTY);
  CHECK(echoes());
}
