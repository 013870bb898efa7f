#include "live/tool/supervisor.hpp"

#include <cstdio>
#include <print>
#include <ranges>
#include <tickweave/core/text.hpp>

namespace tickweave::live {
namespace {

using namespace std::chrono_literals;
using Kind = Message::Kind;

std::filesystem::file_time_type version_of(const std::filesystem::path& program) {
  std::error_code missing;
  return last_write_time(program, missing);
}

// The lines of a failed build that are worth a place over the game, in the plain quotes that its font has.
std::string errors_in(std::string_view output, const std::vector<std::filesystem::path>& folders) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 400;
  const auto is_error = [](const std::string& line) {
    return !line.starts_with("FAILED") &&
           (line.contains("error:") || line.contains("Error") || line.contains("undefined "));
  };
  std::string errors;
  for (std::string line : output | std::views::split('\n') | std::ranges::to<std::vector<std::string>>() |
                              std::views::filter(is_error) | std::views::take(most_lines)) {
    const auto replace = [&line](const std::string& part, std::string_view with) {
      for (std::size_t at = 0; (at = line.find(part, at)) != std::string::npos; at += with.size())
        line.replace(at, part.size(), with);
    };
    for (const std::filesystem::path& folder : folders) replace((folder / "").string(), "");
    for (const char* const quote : {"\u2018", "\u2019"}) replace(quote, "'");
    errors += '\n' + line.substr(0, longest_line);
  }
  return errors;
}

}  // namespace

int Supervisor::run() {
  hold_signals();
  changes_.source.emplace();
  while (wait_until([this] { return changes_.any() || exit_status_; }) && !exit_status_) {
    const bool built = changes_.source && build();
    if (changes_.source) continue;  // It was saved again meanwhile.
    const bool is_new = built && (!game_ || version_of(project_.command.front()) != running_version_);
    // A failed link leaves no program. Then, or with no game to show it in, changed content waits for a good build.
    const std::set<std::filesystem::path> content = std::exchange(changes_.content, {});
    const bool can_run = build_problem_.empty() || (game_ && std::filesystem::exists(project_.command.front()));
    if (!content.empty()) std::println(stderr, "{} has changed", printable(content.begin()->string()));
    if (is_new || (!content.empty() && can_run)) {
      watcher_.begin_reload(content);
      reload();
      watcher_.end_reload();
      if (changes_.source) changes_.content.insert_range(content);  // That may have cut the reload short.
    } else if (built) {
      set_problem("");
    }
  }
  end_game();
  return exit_status_.value_or(0);
}

bool Supervisor::build() {
  const RealClock::time_point began = RealClock::now();
  const auto began_at = std::filesystem::file_time_type::clock::now();
  const auto saved = *std::exchange(changes_.source, std::nullopt);
  if (last_build_.first < saved && saved < last_build_.second) remove_objects_since(project_.build, saved);
  const std::string target = std::filesystem::path{project_.command.front()}.filename().string();
  auto started = Child::start(Child::Role::build, {"cmake", "--build", project_.build.string(), "--target", target});
  if (!started) {
    exit_status_ = report(started.error());
    return false;
  }
  build_ = std::move(*started);
  std::size_t shown = 0;
  const auto has_ended = [&] {
    build_->channel.exchange();
    const std::string_view output = build_->channel.incoming;
    std::print(stderr, "{}", output.substr(std::exchange(shown, output.size())));
    return build_->channel.closed() && build_->ending();
  };
  wait_until([&] { return has_ended() || changes_.source || exit_status_; });
  build_->interrupt();
  wait_until(has_ended, 10s);
  const std::unique_ptr<Child> ended = std::move(build_);

  last_build_ = {began_at, std::filesystem::file_time_type::clock::now()};
  if (changes_.source || exit_status_) return false;
  if (const auto ending = ended->ending(); !ending || !ending->is_success()) {
    build_problem_ = "The build failed." + errors_in(ended->channel.incoming, project_.watched);
    report({"the build failed. Save a file to try again"});
    set_problem(build_problem_);
    return false;
  }
  build_problem_.clear();
  std::println(stderr, "built in {:.2f} s", to_seconds(RealClock::now() - began));
  return true;
}

void Supervisor::reload() {
  const RealClock::time_point began = RealClock::now();
  const auto version = version_of(project_.command.front());
  const Result<Message> drawn = start_successor();
  if (!drawn) {
    successor_.reset();
    if (game_ && handed_) game_->channel.send({Kind::go_on});
    handed_ = false;
    if (exit_status_ || changes_.source) return;
    const std::string problem =
        "the new build " + drawn.error().message + (game_ ? ". The old one goes on" : ". Save a file to try again");
    report({problem});
    return set_problem(problem);
  }

  if (game_) game_->channel.send({Kind::leave});
  if (!estate_.present.empty()) {
    std::println("reloaded at tick {}", drawn->tick);
    for (const auto line : std::views::split(drawn->text, '\n')) {
      if (!line.empty()) std::println("  {}", printable(std::string_view{line}));
    }
    std::fflush(stdout);
  }
  std::println(stderr, "drawn in {:.0f} ms", 1000 * to_seconds(RealClock::now() - began));
  const std::unique_ptr<Child> leaving = std::exchange(game_, std::move(successor_));
  handed_ = false;
  running_version_ = version;
  set_problem(build_problem_);
  wait_until([&leaving] { return !leaving || leaving->ending(); }, 5s);
}

// Gives its Drawn. The error completes "the new build".
Result<Message> Supervisor::start_successor() {
  auto started = Child::start(Child::Role::game, project_.command,
                              {std::string{frame_variable} + '=' + std::to_string(frame_.id())});
  if (!started) return fail("does not start", started.error());
  successor_ = std::move(*started);
  if (const Result<Message> ready = hear_from_successor(60s); !ready) {
    // The first to end so early has most likely refused its flags, or shown its help, which no edit would change.
    const std::optional<Child::Ending> ending = successor_->ending();
    if (estate_.present.empty() && ending && ending->signal == 0) exit_status_ = ending->status;
    return ready;
  }
  fetch_estate();
  Message start{.kind = Kind::start, .estate = std::move(estate_)};
  successor_->channel.send(start);
  estate_ = std::move(start.estate);
  Result<Message> answer = hear_from_successor(10s);
  if (answer && answer->kind == Kind::refused) return fail("does not load the game: " + answer->text);
  // With --ticks, a game can be over before it has said anything more.
  if (!answer && successor_->ending() && successor_->ending()->is_success() && !game_) exit_status_ = 0;
  return answer;
}

Result<Message> Supervisor::hear_from_successor(Duration patience) {
  std::optional<Message> message;
  wait_until(
      [&] {
        const bool has_ended = successor_->ending().has_value();
        if (!message) message = successor_->channel.receive();
        return message || has_ended || changes_.source || exit_status_;
      },
      patience);
  if (message) return std::move(*message);
  const std::optional<Child::Ending> ending = successor_->ending();
  return fail(ending ? ending->text() : "has not drawn a frame in " + to_text(patience));
}

// A game that does not answer is stuck, so its last backup must do.
void Supervisor::fetch_estate() {
  if (!game_) return;
  game_->channel.send({Kind::hand_over});
  if (wait_until([this] { return handed_ || !game_; }, 3s)) return;
  report({"the game does not answer, so it is ended"});
  game_.reset();
}

void Supervisor::end_game() {
  if (game_) game_->channel.send({Kind::quit});
  if (!wait_until([this] { return !game_; }, 5s)) exit_status_ = report({"the game does not answer, so it is ended"});
}

bool Supervisor::wait_until(const std::function<bool()>& done, Duration patience) {
  const RealClock::time_point deadline = RealClock::now() + patience;
  for (;;) {
    if ((frame_.poll() || asked_to_end()) && !exit_status_) exit_status_ = 0;
    watcher_.poll(changes_);
    serve_game();
    if (done()) return true;
    if (RealClock::now() > deadline) return false;
    std::vector<const Stream*> streams;
    for (const auto* const child : {&build_, &game_, &successor_}) {
      if (*child) streams.push_back(&(*child)->channel);
    }
    Stream::wait(streams, 5ms);
  }
}

void Supervisor::serve_game() {
  if (!game_) return;
  const std::optional<Child::Ending> ending = game_->ending();
  while (std::optional<Message> message = game_->channel.receive()) {
    handed_ = handed_ || message->kind == Kind::handed;
    keep(std::move(message->estate));
  }
  if (!ending) return;
  game_.reset();
  if (ending->is_success() || exit_status_) {
    exit_status_ = ending->signal != 0 ? 1 : ending->status;
    return;
  }
  const std::string problem =
      "the game " + ending->text() + ". Save a file to go on from its last frame. Quitting forgets that";
  report({problem});
  set_problem(problem);
}

void Supervisor::keep(Estate estate) {
  if (!estate.past) estate.past = std::move(estate_.past);
  estate_ = std::move(estate);
}

void Supervisor::set_problem(const std::string& problem) {
  frame_.set_text(problem);
  if (game_) game_->channel.send({Kind::problem, problem});
}

}  // namespace tickweave::live
