#include <tickweave/gameplay/script/detail/step_record.hpp>

namespace tickweave::detail {
namespace {

StepProgress no_progress(StepKind kind) {
  switch (kind) {
    case StepKind::count: return CountProgress{};
    case StepKind::delay: return DelayProgress{};
    case StepKind::race: return RaceProgress{};
    case StepKind::repeat: return RepeatProgress{};
    case StepKind::outcome: return OutcomeProgress{};
    default: return {};
  }
}

void check_progress(Archive& archive, std::int64_t progress) {
  if (progress < 0) archive.refuse("a step's progress is negative");
}

// Version 1 had one number for every kind's progress, and noted a race's moved winner as the type of its result.
void load_version_1(Archive& archive, StepRecord& record) {
  const auto number = archive.dropped<std::int64_t>();
  check_progress(archive, number);
  archive(record.result.type, record.result.bytes);
  auto pass = archive.dropped<std::unique_ptr<StepRecords>>();
  const auto unsigned_number = static_cast<std::uint64_t>(number);
  switch (record.kind) {
    case StepKind::count: record.progress = CountProgress{number}; break;
    case StepKind::delay: record.progress = DelayProgress{Duration{number}}; break;
    case StepKind::repeat: record.progress = RepeatProgress{number, std::move(pass)}; break;
    case StepKind::outcome: record.progress = OutcomeProgress{unsigned_number}; break;
    case StepKind::race:
      record.progress = RaceProgress{unsigned_number, std::exchange(record.result.type, {}) == "found"};
      break;
    default: break;
  }
}

}  // namespace

std::string name_of(StepKind kind) {
  constexpr std::array names{"event", "count", "delay", "until",  "once",    "play",
                             "sub",   "race",  "all",   "repeat", "outcome", "reached"};
  const auto place = static_cast<std::size_t>(kind);
  return place < names.size() ? names[place] : "an unknown kind";
}

void CountProgress::sync(Archive& archive) {
  archive(events);
  check_progress(archive, events);
}

void DelayProgress::sync(Archive& archive) {
  archive(passed);
  check_progress(archive, passed.count());
}

void RepeatProgress::sync(Archive& archive) {
  archive(passes, pass);
  check_progress(archive, passes);
}

StepRecord::StepRecord(StepKind of_kind) : kind(of_kind), progress(no_progress(of_kind)) {}

void StepRecord::sync(Archive& archive) {
  archive(kind, done, under_way, order);
  if (archive.version() == 1) return load_version_1(archive, *this);
  archive(result, progress);
  if (archive.loading() && progress.index() != no_progress(kind).index())
    archive.refuse("a step's progress is not of its kind");
}

}  // namespace tickweave::detail
