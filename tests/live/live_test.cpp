#include <csignal>
#include <fstream>
#include <ranges>
#include <regex>
#include <set>
#include <tickweave/core/files.hpp>
#include <tickweave/coro/detail/pool.hpp>

#include "support/catch.hpp"
#include "support/desktop.hpp"
#include "support/files.hpp"

namespace {

namespace fs = std::filesystem;

/// tickweave-live, running a fresh copy of subject/game.cpp.
class Live {
public:
  explicit Live(const std::vector<std::string>& flags = {"--realtime"}, const Trace& environment = {"DISPLAY"})
      : source_(must(tw::read_file(TICKWEAVE_SUBJECT))),
        process(start(flags, environment)),
        first_output(expect("drawn in")) {}

  /// Saves the source with each text replaced.
  void edit(std::initializer_list<std::pair<std::string, std::string>> changes) {
    for (const auto& [before, after] : changes) source_.replace(source_.find(before), before.size(), after);
    save("game.cpp", source_);
  }

  static void save(const std::string& name, const std::string& text) { std::ofstream{folder() / name} << text; }
  static fs::path folder() { return TICKWEAVE_SUBJECT_FOLDER; }

  /// The game's data folder, and that of temporary files.
  [[nodiscard]] const fs::path& data() const { return data_.path(); }

  /// Waits for `text`, and gives all that was printed since the last call, up to there.
  std::string expect(const std::string& text) {
    if (!process.read_until(text)) FAIL("'" << text << "' is not in: " << process.output);
    const std::size_t end = process.output.find(text) + text.size();
    std::string printed = process.output.substr(0, end);
    process.output.erase(0, end);
    return printed;
  }

private:
  [[nodiscard]] Process start(const std::vector<std::string>& flags, Trace environment) const {
    if (tw::read_file(folder() / "game.cpp").value_or("") != source_) save("game.cpp", source_);
    std::vector<std::string> command{program("live"), "--build", TICKWEAVE_BUILD,        "--watch",
                                     folder(),        "--",      program("subject-live")};
    command.append_range(flags);
    for (const std::string name : {"XDG_DATA_HOME=", "TMPDIR="}) environment.push_back(name + data_.path().string());
    return Process{command, environment};
  }

  Scratch data_;
  std::string source_;

public:
  Process process;
  std::string first_output;
};

int number_after(const std::string& word, const std::string& text) {
  std::smatch found;
  if (!std::regex_search(text, found, std::regex{word + " *([0-9]+)"})) FAIL("'" << word << "' is not in: " << text);
  return std::stoi(found[1]);
}

std::string about_process(int id, const std::string& part) {
  std::ifstream file{"/proc/" + std::to_string(id) + '/' + part};
  return {std::istreambuf_iterator<char>{file}, {}};
}

std::vector<int> children_of(int id) {
  std::istringstream list{about_process(id, "task/" + std::to_string(id) + "/children")};
  return std::views::istream<int>(list) | std::ranges::to<std::vector>();
}

std::set<fs::path> files_in(const fs::path& folder) { return {fs::directory_iterator{folder}, {}}; }

}  // namespace

TEST_CASE("a quest and a behaviour that are edited while they wait go on in the new code") {
  Live live;
  live.edit(
      {{"build = 1", "build = 2"}, {"gate_is_open = false", "gate_is_open = true"}, {"reward = 10", "reward = 100"}});
  const std::string printed = live.expect("reloaded at tick");
  CHECK_THAT(printed, has("gold 105 in build 2") && !has("chose"));
  CHECK(number_after("remembers", printed) == number_after("chose", live.first_output));
  CHECK(number_after("laps", printed) == number_after("", live.expect("\n")));
}

TEST_CASE("a compile error, a crash and a changed World each lose nothing") {
  Live live;
  live.edit({{"build = 1", "build = ("}});
  CHECK_THAT(live.expect("the build failed"), has("game.cpp:") && has("error"));

  live.edit({{"build = (", "build = 2"}, {"crashes_at_once = false", "crashes_at_once = true"}});
  const int before_crash = number_after("laps", live.expect("crashed (Aborted). The old one goes on"));

  live.edit({{"build = 2", "build = 3"}, {"at_once = true", "at_once = false"}, {"later = false", "later = true"}});
  const int third = number_after("laps", live.expect("reloaded at tick"));
  CHECK(third > before_crash);
  live.expect("the game crashed");

  // With no game running, and a field that the save has and this build lacks.
  live.edit({{"build = 3", "build = 4"}, {"later = true", "later = false"}, {"\"gold\", gold", "\"coins\", gold"}});
  CHECK_THAT(live.expect("Save a file to try again"), has("does not load the game") && has("gold"));

  live.edit({{"build = 4", "build = 5"},
             {"is_open = false", "is_open = true"},
             {"archive(\"coins\"", "archive(\"added\", added, \"gold\""},
             {"  int gold = 0;", "  std::vector<double> added{1, 2};\n  int gold = 0;"}});
  const std::string printed = live.expect("reloaded at tick");
  CHECK(number_after("laps", printed) > third);
  CHECK(number_after("laps", printed) <= third + 60);
  CHECK_THAT(printed, has("gold 15 in build 5"));
  CHECK(number_after("remembers", printed) == number_after("chose", live.first_output));
}

TEST_CASE("a hundred reloads of content need no build, and leave no processes, files or memory behind") {
  Live live;
  const int id = live.process.id();
  const auto reload = [&live, id](int number) {
    Live::save(number % 2 == 0 ? "map.tmx" : "sheet.json", std::to_string(number) + std::to_string(id));
    CHECK_THAT(live.expect("drawn in"), has("reloaded at tick") && !has("built in") && !has("LeakSanitizer"));
  };
  const auto holdings = [id] {
    REQUIRE(eventually([id] { return children_of(id).size() == 1; }));
    return files_in(Live::folder()).size() + files_in("/proc/" + std::to_string(id) + "/fd").size() +
           files_in(fs::path{program("live")}.parent_path()).size();
  };
  const auto memory = [id] {
    return number_after("VmRSS:\\s", about_process(id, "status")) +
           number_after("VmRSS:\\s", about_process(children_of(id).at(0), "status"));
  };
  for (int number = 0; number < 5; ++number) reload(number);
  const std::size_t held = holdings();
  const int kilobytes = memory();
  for (int number = 5; number < 105; ++number) reload(number);
  CHECK(eventually([&] { return holdings() == held; }));
  // AddressSanitizer keeps the memory of each size that a growing timeline has had, but it names a leak itself.
  if (tw::detail::Pool::recycles()) CHECK(memory() < kilobytes + 2000);
  CHECK(files_in(live.data()).empty());

  const int game = children_of(id).at(0);
  live.process.signal(SIGTERM);
  CHECK(live.process.finish() == 0);
  CHECK_THAT(live.process.output, has("quest errand: active"));
  CHECK(::kill(game, 0) != 0);
}

TEST_CASE("a file that the game writes as it starts does not reload it for ever") {
  Live live;
  live.edit(
      {{"int main(int argc, char** argv) {", "int main(int argc, char** argv) { static_cast<void>(tw::write_file(R\"(" +
                                                 (Live::folder() / "log.txt").string() + ")\", \"\"));"}});
  CHECK_THAT(live.expect("no longer watched"), has("log.txt changes with every reload"));
}

TEST_CASE("the game does not outlive a tickweave-live that is killed") {
  Live live;
  live.process.signal(SIGKILL);
  CHECK(live.process.finish() == -SIGKILL);  // It returns once nobody can print.
}

TEST_CASE("a wrong flag ends it") {
  Process live{{program("live"), "--build", TICKWEAVE_BUILD, "--watch", Live::folder(), "--", program("subject-live"),
                "--record", "game"}};
  CHECK(live.finish() == 1);
  CHECK_THAT(live.output, has("neither records nor replays"));
}

TEST_CASE("under a window manager, a reload neither moves the window nor takes the keyboard") {
  const Desktop desktop;
  const std::string display = "DISPLAY=" + desktop.name();
  Process manager{{"openbox", "--sm-disable", "--startup", "echo managing"}, {display}};
  REQUIRE(manager.read_until("managing"));
  // Mesa keeps memory until the process ends.
  Live live{{}, {display, "ASAN_OPTIONS=detect_leaks=0"}};
  const Process editor{{program("hello")}, {display}};
  const auto window_named = [&](const std::string& title) {
    return std::to_string(number_after("", desktop.act({"search", "--sync", "--onlyvisible", "--name", title})));
  };
  const std::string game = window_named("subject");
  const std::string other = window_named("[Hh]ello");
  desktop.act({"windowsize", "--sync", game, "700", "400", "windowmove", "--sync", game, "33", "44"});
  desktop.act({"windowactivate", "--sync", other});
  const std::string place = desktop.act({"getwindowgeometry", game});

  Live::save("map.tmx", "with the editor in front");
  live.expect("drawn in");
  CHECK(desktop.act({"getwindowgeometry", game}) == place);
  CHECK(desktop.act({"getwindowfocus"}) == other + '\n');

  // A game that has the keyboard keeps it. F5 shows that it has.
  desktop.act({"windowactivate", "--sync", game});
  Live::save("map.tmx", "with the game in front");
  live.expect("drawn in");
  CHECK(eventually([&] {
    desktop.act({"key", "F5"});
    return exists(live.data() / "tickweave subject/saves");
  }));
}
