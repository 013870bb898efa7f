#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>

namespace tickweave::detail {

EnumNames<Life> saved_names(Life /*any*/) {
  return {
      {Life::starts_again, "starts again"}, {Life::ends, "ends"}, {Life::ends_with_its_actor, "ends with its actor"}};
}

Rerun::Rerun(std::string_view journal, NameTable& names) : archive(Archive::loading_from(journal, names)) {
  Wire& wire = Values::wire_of(archive);
  if (starts_with(wire.input, Tag::list)) static_cast<void>(take_token(wire.input));
}

std::string Rerun::describe_next() {
  const Wire& wire = Values::wire_of(archive);
  std::string_view next = wire.input;
  if (next.empty()) return "nothing more";
  const bool labelled = take_token(next).tag == Tag::alternative && starts_with(next, Tag::name);
  const std::vector<std::string>* const name = labelled ? wire.names->find(take_token(next).number) : nullptr;
  return name != nullptr ? '\'' + name->front() + '\'' : "something that is no entry";
}

std::string Rerun::describe_misfit(Label code) {
  return "its code has '" + std::string{code()} + "' where the save has " + describe_next();
}

NameTable& Mind::names() const { return runner->log.state().names; }

void Mind::stop(bool finished) noexcept {
  if (std::exchange(stopped, true)) return;
  const Ref alive{*this};
  Chained<InGame>::unchain();
  Chained<OnActor>::unchain();
  Chained<OfOwner>::unchain();
  while (!owned.empty()) owned.first().stop();
  job.cancel();
  if (!acts()) return;
  if (life == Life::ends_with_its_actor) script->remove_actor(game, cell->id);
  if (watch != 0) runner->log.emit(BehaviourEnded{watch, finished});
}

void remove_actor_of(const Mind& mind) {
  if (!mind.cell)
    throw Misuse{"the actor of behaviour '" + mind.script->name + "' is not in a container, so it cannot be removed"};
  mind.script->remove_actor(mind.game, mind.cell->id);
}

void Mind::note_failure() noexcept {
  if (mode == Mode::live) mode = Mode::failed;
  if (mode != Mode::rerun) return;
  runner->rerun->problem = "it now throws: " + current_error().message;
  mode = Mode::dropped;
}

void Mind::refuse_to_go_on() noexcept {
  try {
    throw Misuse{"behaviour '" + script->name +
                 "' caught an exception of one of its steps, and is stopped, since a load could not do the same. "
                 "Catch it inside the callable, and return what happened"};
  } catch (const Misuse& misuse) {
    report({misuse.what()});
    runtime->postpone_error();
  }
  stop();
}

bool Mind::has_saved(Label next) const { return runner->rerun->next_is(next); }

void Mind::misfit(std::string cause) {
  runner->rerun->problem = std::move(cause);
  mode = Mode::dropped;
  throw Misfit{};
}

Archive& Mind::expect(Label next) {
  Rerun& rerun = *runner->rerun;
  if (!rerun.take(next)) misfit(rerun.describe_misfit(next));
  return rerun.archive;
}

void Mind::drop_unless_saved(Label next) {
  Rerun& rerun = *runner->rerun;
  if (rerun.next_is(next)) return;
  rerun.problem = rerun.describe_misfit(next);
  rerun.effects_before_unwinding = Journal::most_entries;
  mode = Mode::dropped;
}

void Mind::unwind_if_due(Deed next) const {
  if (runner->rerun == nullptr) return;
  int& effects = runner->rerun->effects_before_unwinding;
  if (effects == 0) return;
  effects = next == Deed::act ? effects - 1 : 0;
  if (effects == 0) throw Misfit{};
}

void Mind::check_read() {
  if (const std::optional<Error>& error = runner->rerun->archive.error()) misfit("a saved result " + error->message);
}

void Mind::take_up(void* wait, const WaitType& type) {
  type.sync(wait, expect(type.label), journal->order);
  check_read();
  journal->wait = wait;
  journal->wait_type = &type;
  runner->held_back.emplace_back(journal->order, journal);
}

}  // namespace tickweave::detail
