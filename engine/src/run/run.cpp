#include <cinttypes>
#include <cstdio>
#include <tickweave/core/text.hpp>
#include <tickweave/engine/standard_services.hpp>

#include "flags.hpp"

namespace tickweave::detail {
namespace {

constexpr std::string_view resume_file = "Auto.twsave";

/// One run of a program, from its flags to its exit.
class Run {
public:
  Run(const Program& program, Flags flags) : program_(&program), options_(&program.options), flags_(std::move(flags)) {}

  Result<> play() {
    return check_files_differ(flags_)
        .and_then([this] { return join_live_session(); })
        .and_then([this] { return read_files(); })
        .and_then([this] { return open_engine(); })
        .and_then([this] { return read_resumed_save(); })
        .and_then([this] { return set_up(); })
        .and_then([this] { return begin_game(); })
        .and_then([this] { return run_and_finish(); });
  }

  /// Whether an exception has been named on stderr, with its task.
  bool task_failed = false;

private:
  Result<> join_live_session() {
    if (program_->tools.join_live_session == nullptr) return {};
    if (flags_.record || flags_.replay)
      return fail("a live build neither records nor replays, since a recording is of one build");
    live_ = program_->tools.join_live_session();
    return {};
  }

  // Before the window opens, so that a wrong name costs no time.
  Result<> read_files() {
    if (flags_.replay) return Replay::load(*flags_.replay).map([this](Replay read) { replay_ = std::move(read); });
    return flags_.load ? start_from(*flags_.load) : Result<>{};
  }

  Result<> start_from(const std::filesystem::path& file) {
    start_file_ = file.string();
    return read_save(file).map([this](SaveGame read) { start_.save = std::move(read); });
  }

  Result<> open_engine() {
    std::unique_ptr<Display> display = std::make_unique<Headless>(options_->size);
    if (!flags_.headless) {
      auto window = program_->open_window(
          {.title = options_->title, .size = options_->size, .frame = live_ ? live_->frame() : 0});
      if (window) {
        display = std::move(*window);
      } else if (options_->bot) {
        report({window.error().message + "; the game will play itself, headless"});
        flags_.headless = narrating_ = true;
        flags_.autoplay = !replay_;
      } else {
        return fail(window.error().message + "; --headless needs none");
      }
    }
    const Pace pace = flags_.headless && !flags_.realtime ? Pace::virtual_time : Pace::real_time;
    engine_.emplace(std::move(display), LoopOptions{.rate = flags_.rate.value_or(options_->rate.per_second()),
                                                    .pace = pace,
                                                    .quit_key = options_->quit_key,
                                                    .tick_limit = flags_.ticks});
    engine_->scheduler().on_failure([this](const TaskFailure& failure) {
      task_failed = true;
      report({failure.text()});
    });
    return {};
  }

  // A run that names its own start, or that no person plays, leaves the player's progress alone.
  Result<> read_resumed_save() {
    if (!options_->resume || flags_.headless || flags_.autoplay || flags_.load || flags_.seed || replay_) return {};
    if (!slots_) return fail(slots_.error());
    resume_path_ = slots_->folder() / resume_file;
    const Result<> read = start_from(*resume_path_);
    // As for any load of a player's, the speed is not that of the save.
    if (read && start_.save->surroundings) start_.save->surroundings->game_clock = {};
    return !read && read.error().code == std::errc::no_such_file_or_directory ? Result<>{} : read;
  }

  Result<> set_up() {
    services_ = standard_services(*engine_, slots_);
    if (program_->tools.add_inspector != nullptr)
      program_->tools.add_inspector(services_, options_->inspector ? std::optional<Control>{Key::f3} : std::nullopt);
    if (Result<> ready = options_->set_up ? options_->set_up(services_) : Result<>{}; !ready) return ready;
    program_->set_rules(engine_->simulation(), services_);
    Scope& tasks = background_.emplace(engine_->scheduler().ui_clock());
    if (options_->quick_saves) tasks.spawn(services_.get<PlayerSaves>().quick_keys());
    return {};
  }

  Result<> begin_game() {
    Simulation& simulation = engine_->simulation();
    simulation.reload_every(flags_.reload_every.value_or(0));
    // A replay rewinds as its recording did, whatever this build's key is.
    if (options_->rewind && !replay_) {
      simulation.keep_timeline(*options_->rewind);
    } else if (flags_.rewind) {
      simulation.keep_timeline({.from_snapshots = options_->rewind.value_or(TimelineOptions{}).from_snapshots});
    } else if (live_) {
      simulation.keep_timeline({.gives_way = true});
    }
    if (live_) {
      const Result<bool> taken = live_->take_over(services_);
      if (!taken || *taken) return taken.map([](bool) {});
    }
    if (replay_) {
      name_edits();
      simulation.replay(std::move(*replay_));
      return simulation.has_game() ? Result<>{} : naming(*flags_.replay, simulation.finish());
    }
    const auto now = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    start_.seed = flags_.seed.value_or(options_->seed.value_or(flags_.headless ? 1 : now));
    const Result<> begun = flags_.record ? simulation.record(*flags_.record, start_) : simulation.begin(start_);
    if (!begun) {
      const bool names_its_file = flags_.record && begun.error().message.starts_with(*flags_.record);
      return names_its_file ? begun : naming(start_file_, begun);
    }
    // The keys that were down in the save are not down in this window.
    if (start_.save && !flags_.headless) engine_->inject(InputEvent::focus_lost());
    return {};
  }

  void name_edits() const {
    for (const auto& [ticks, action] : replay_->actions) {
      if (const auto* const edit = std::get_if<Edit>(&action))
        report({*flags_.replay + ": after " + std::to_string(ticks) +
                " ticks the game was changed by hand: " + edit->what});
    }
  }

  Result<> run_and_finish() {
    {
      const Job narrator =
          narrating_ && options_->narrator ? background_->clock().spawn(options_->narrator(services_)) : Job{};
      engine_->run(flags_.autoplay ? options_->bot(services_) : as_task(forever()));
    }

    if (live_ && live_->replaced()) return {};

    return_to_the_present();

    // All that was asked for is done, whatever fails. The first failure is the outcome.
    Result<> first = flags_.replay ? naming(*flags_.replay, engine_->finish()) : engine_->finish();
    const auto also = [&first](const Result<>& next) { first = first ? next : first; };
    if (flags_.rewind) also(rewind(*flags_.rewind));
    if (flags_.reload_every && engine_->simulation().reloads() == 0)
      report(
          {"--reload-every checked nothing: the run was too short, or always inside a scene, a menu or a recorded() "
           "wait"});
    print_results();
    if (flags_.save) also(write_save(*flags_.save, last_save()));
    if (resume_path_ && engine_->simulation().can_save()) also(save_for_resuming());
    if (flags_.screenshot) also(engine_->stage().picture().save_png(*flags_.screenshot));
    if (std::fflush(stdout) != 0) also(fail("standard output: " + std::generic_category().message(errno)));
    return first;
  }

  // What is printed and saved is the game itself, not a loop or a past that the inspector was showing.
  void return_to_the_present() {
    Simulation& simulation = engine_->simulation();
    const std::optional<TimelineSpan> span = simulation.timeline();
    if (!span || simulation.replaying() || !(span->looped || (engine_->paused() && span->now < span->last))) return;
    if (const Result<> back = simulation.seek(span->last); !back) report(back.error());
  }

  Result<> rewind(std::int64_t ticks) {
    Simulation& simulation = engine_->simulation();
    const TimelineSpan span = *simulation.timeline();
    if (ticks > span.now - span.first)
      return fail("--rewind " + std::to_string(ticks) + ": only " + std::to_string(span.now - span.first) +
                  " ticks are kept");
    return simulation.seek(span.now - ticks).map([&] {
      engine_->stage().time = simulation.time();
      if (!simulation.ended()) static_cast<void>(engine_->stage().render());
    });
  }

  void print_results() const {
    if (flags_.reload_every) std::printf("reloads %" PRId64 "\n", engine_->simulation().reloads());
    if (flags_.stats) std::fputs(engine_->monitor().report().c_str(), stdout);
    if (!options_->print_state && !flags_.headless) return;
    for (const QuestInfo& quest : engine_->simulation().quests().list(QuestBook::Hidden::included))
      std::printf("quest %s: %s\n", printable(quest.id).c_str(), std::string{to_text(quest.status)}.c_str());
    std::printf("state %016" PRIx64 "\n", engine_->simulation().hash());
  }

  [[nodiscard]] SaveGame last_save() const {
    return engine_->simulation().snapshot({}, engine_->thumbnail(services_.get<PlayerSaves>().thumbnail_width));
  }

  [[nodiscard]] Result<> save_for_resuming() const {
    std::error_code named_by_the_write;
    create_directories(resume_path_->parent_path(), named_by_the_write);
    return write_save(*resume_path_, last_save());
  }

  const Program* program_;
  const RunOptions* options_;
  Flags flags_;
  Result<SaveSlots> slots_ = SaveSlots::of(options_->save_folder);
  ReplayStart start_;
  std::string start_file_;
  std::optional<Replay> replay_;
  std::optional<std::filesystem::path> resume_path_;
  bool narrating_ = false;

  std::optional<Engine> engine_;
  Services services_;  // The simulation has them too, and lets go of them once its tasks have ended.
  std::optional<Scope> background_;
  std::unique_ptr<LiveSession> live_;
};

}  // namespace

int run_program(int argc, char** argv, const Program& program) {
  const std::variant<Flags, int> flags = parse_flags(argc, argv, program.options);
  if (const int* const status = std::get_if<int>(&flags)) return *status;
  Run run{program, std::get<Flags>(flags)};
  try {
    const Result<> played = run.play();
    return played ? 0 : report(played.error());
  } catch (...) {
    return run.task_failed ? 1 : report(current_error());
  }
}

}  // namespace tickweave::detail
