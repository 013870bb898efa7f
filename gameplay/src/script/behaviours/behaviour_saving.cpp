// Writing a game's behaviours into a save, and reading them back as bytes.

#include "script/behaviours/saved_behaviours.hpp"

namespace tickweave::detail {
namespace {

/// A value that is left out of a save unless it is `present`.
template <class Function>
struct MaybeByHand : ByHand<Function> {
  MaybeByHand(bool is_present, Function function) : ByHand<Function>(function), present(is_present) {}
  explicit operator bool() const { return present; }
  bool present;
};

template <class Name, class Journal, class Arguments>
void sync_mind(Archive& archive, ByHand<Name> name, ByHand<Journal> journal, MindFacts& facts,
               MaybeByHand<Arguments> arguments) {
  archive("behaviour", name, "journal", journal);
  facts.sync(archive);
  sync_unless_blank(archive, "arguments", arguments);
}

struct SavingMind {
  void sync(Archive& archive) const {
    const auto name = [this](Wire& wire) {
      wire.mark(Tag::enumerator);
      static_cast<void>(wire.name(mind->script->name));
    };
    const auto arguments = [&](Wire& wire) {
      save_label(wire, mind->arguments_label());
      mind->sync_arguments(archive);
    };
    MindFacts facts{mind->cell ? mind->cell->id : 0, mind->owner != nullptr ? mind->owner->number : 0, mind->watch,
                    mind->restarted, mind->life};
    sync_mind(archive, ByHand{name}, ByHand{[&](Wire&) { mind->root.save(archive); }}, facts,
              MaybeByHand{mind->arguments_label() != nullptr, arguments});
  }

  Mind* mind;
};

struct LoadingMind {
  void sync(Archive& archive) const {
    SavedBehaviours::One& one = saved->running.emplace_back();
    const auto name = [&one](Wire& wire) {
      wire.mark(Tag::enumerator);
      const std::optional<std::string_view> read = wire.name({});
      if (!read) wire.refuse("is not a name");
      one.name = read.value_or("");
    };
    const auto keep_as = [this](SavedBehaviours::Value& kept) {
      return [this, &kept](Wire& wire) {
        const std::string_view value = wire.encoded({});
        kept = {saved->values.size(), value.size()};
        saved->values += value;
      };
    };
    sync_mind(archive, ByHand{name}, ByHand{keep_as(one.journal)}, one.facts,
              MaybeByHand{false, keep_as(one.arguments)});
    if (one.facts.owner >= saved->running.size()) archive.refuse("its owner is out of range");
  }

  SavedBehaviours* saved;
};

}  // namespace

void BehaviourRunner::save(Archive& archive) {
  if (clock_.state().runtime->closed()) return archive.refuse("its behaviours ended with their scheduler");
  std::uint32_t count = 0;
  for (Mind& mind : minds_) mind.number = ++count;
  ByHand running{[&](Wire& wire) {
    wire.output.token(Tag::list, count);
    std::size_t index = 0;
    for (Mind& mind : minds_) Values::item(archive, SavingMind{&mind}, index++);
  }};
  std::map<std::string, SavedLane> clocks = lanes().save();
  archive("running", running, "clocks", clocks, "next_order", next_order);
}

void BehaviourRunner::load(Archive& archive) {
  loaded_ = std::make_unique<SavedBehaviours>();
  ByHand running{[&](Wire& wire) {
    const std::size_t count = wire.count(Tag::list, 0);
    for (std::size_t at = 0; at != count && !wire.failed(); ++at) Values::item(archive, LoadingMind{loaded_.get()}, at);
  }};
  archive("running", running, "clocks", loaded_->lanes, "next_order", next_order);
  if (next_order > max_saved_counter) archive.refuse("its counter is out of range");
}

}  // namespace tickweave::detail
