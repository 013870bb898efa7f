#include <cstdio>
#include <tickweave/core/text.hpp>

#include "app.hpp"

namespace demo {
namespace {

/// Prints the game log, following it from one game to the next.
tw::Task<> narrate(App& app) {
  const auto print = [&app](const std::string& line) {
    std::printf("[%6.1f] %s\n", tw::to_seconds(app.game().clock.now()), tw::printable(line).c_str());
  };
  for (;;) {
    const tw::GameLog& log = app.game().log;
    const std::array listening{
        log.listen<tw::Talked>([&](const tw::Talked& event) { print("talked to the " + event.person); }),
        log.listen<tw::Killed>([&](const tw::Killed& event) { print("killed a " + event.kind); }),
        log.listen<tw::Looted>(
            [&](const tw::Looted& event) { print("looted " + std::to_string(event.count) + ' ' + event.item); }),
        log.listen<tw::QuestChanged>(
            [&](const tw::QuestChanged& event) { print(event.quest + " is " + std::string{to_text(event.status)}); }),
    };
    for (const tw::Clock clock = app.game().clock; clock == app.game().clock;) co_await tw::tick_end();
  }
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  namespace tw = tickweave;
  return tw::run(argc, argv,
                 {.title = "tickweave: The Dark Lantern",
                  .size = demo::screen,
                  .seed = 1,
                  .save_folder = "tickweave-demo",
                  .print_state = true,
                  .set_up = demo::add_app,
                  .bot = [](const tw::Services& services) { return demo::autoplay(services.get<demo::App>()); },
                  .narrator = [](const tw::Services& services) { return demo::narrate(services.get<demo::App>()); },
                  .rewind = {{.key = tw::Key::r}}},
                 demo::rules());
}
