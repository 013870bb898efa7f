// A console game: Space costs one health, and Escape quits. It also reads a pipe or a file.

#include <iostream>
#include <tickweave/loop.hpp>

namespace tw = tickweave;

tw::Task<> play(tw::Input& input) {
  std::cout << "Space hurts. Escape quits.\n";
  for (int health = 10; health > 0; --health) {
    std::cout << "health " << health << '\n' << std::flush;
    co_await input.pressed(tw::Key::space);
  }
  std::cout << "You died.\n";
}

int main() {
  tw::Loop loop{{.quit_key = tw::Key::escape}};
  tw::Terminal terminal;
  loop.add_source(terminal);
  loop.run(play(loop.input()));
}
