// What the manual's examples take for granted. It is compiled, and never linked.

#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <list>
#include <thread>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/loop/asio.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/gameplay/quest_checks.hpp>
#include <tickweave/render/window.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

#include "log-and-quests-cpp-1"
#include "saves-and-replays-cpp-1"
#include "tasks-cpp-1"
#include "tasks-cpp-3"
#include "tasks-cpp-4"

tw::Task<> scene();
tw::Task<> pause_menu();
tw::Task<> game(tw::Input& input);
using Path = std::vector<tw::Point>;
Path find_path(const tw::TileGrid& grid, tw::Point from, tw::Point to);

#include "README-cpp-1"
#include "asio-cpp-1"
#include "cheat-sheet-cpp-3"

#include "log-and-quests-cpp-3"
#include "ready-made-parts-cpp-3"
#include "saves-and-replays-cpp-2"

tw::Task<> tasks_and_time(tw::Scheduler& scheduler, tw::GameLog& log, tw::Input& input, tw::Loop& loop) {
  {
#include "tasks-cpp-2"
  }
  {
#include "time-and-input-cpp-1"
  }
#include "debugging-cpp-1"
#include "time-and-input-cpp-2"
#include "time-and-input-cpp-3"
#include "time-and-input-cpp-4"
}

tw::Task<> background(tw::Loop& loop, const tw::TileGrid& grid, tw::Point from, tw::Point to) {
#include "asio-cpp-2"
}

void quests(tw::Scheduler& scheduler, std::uint64_t seed, const tw::SaveGame& old_save) {
#include "log-and-quests-cpp-2"
#include "log-and-quests-cpp-4"
}

int replaying(tw::Engine& engine) {
#include "saves-and-replays-cpp-4"
  return 0;
}

void recording(tw::Engine& engine, std::uint64_t seed) {
#include "saves-and-replays-cpp-3"
}

#include "simulation-cpp-1"
#include "simulation-cpp-3"

void hosting(tw::Engine& engine, const std::vector<tw::InputEvent>& events) {
#include "simulation-cpp-2"
#include "simulation-cpp-4"
#include "simulation-cpp-5"
}

int window() {
#include "drawing-and-content-cpp-2"
  return 0;
}

tw::Task<> drawing(tw::Engine& engine, tw::Image image, tw::Sound chime, tw::Sound theme, tw::Clock clock) {
#include "drawing-and-content-cpp-1"
#include "drawing-and-content-cpp-3"
#include "ready-made-parts-cpp-1"
}

void moving(const tw::TileMap& map, tw::Sprite& hero, tw::Vec2 velocity, tw::Duration step, tw::Rect feet,
            std::vector<Foe>& foes, tw::Rect blade) {
#include "ready-made-parts-cpp-2"
}

tw::Task<> cheat_sheet(tw::Engine& engine, tw::Scheduler& scheduler, tw::Input& input, tw::GameLog& log, World& world,
                       tw::Sprite& sprite, tw::Sheet sheet, tw::Random& random, std::uint64_t seed) {
#include "cheat-sheet-cpp-1"
#include "cheat-sheet-cpp-2"
#include "cheat-sheet-cpp-4"
#include "cheat-sheet-cpp-5"
#include "cheat-sheet-cpp-6"
#include "cheat-sheet-cpp-7"
}
