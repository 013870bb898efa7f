#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <tickweave/core/result.hpp>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/diagnostics.hpp>

namespace tickweave {
namespace {

// The compiler keeps one copy of each name, so addresses tell sites apart without reading them.
auto identity(std::source_location site) {
  return std::pair{static_cast<const void*>(site.function_name()), site.line()};
}

}  // namespace

void Profiler::start() { start({}); }

void Profiler::start(Options options) {
  options_ = std::move(options);
  if (!options_.now) options_.now = [] { return to_duration(std::chrono::steady_clock::now().time_since_epoch()); };
  if (!options_.on_overrun) {
    options_.on_overrun = [](const TaskSite& site, Duration took) {
      report(Error{"task " + site.text() + " overran the frame: it ran for " + to_text(took)});
    };
  }
  while (!spans_.empty()) spans_.pop();
  enabled_ = true;
}

void Profiler::add(std::source_location site, Duration began) noexcept {
  const Duration took = options_.now() - began;
  if (spans_.size() == max_spans) spans_.pop();
  spans_.push({site, began, took});
  if (took > options_.budget) options_.on_overrun(TaskSite{site}, took);
}

std::vector<Profiler::Total> Profiler::totals() const {
  std::vector<Total> totals;
  std::map<decltype(identity({})), std::size_t> places;
  for (std::size_t at = spans_.first(); at != spans_.end(); ++at) {
    const Span& span = spans_[at];
    const auto [place, added] = places.try_emplace(identity(span.site), totals.size());
    if (added) totals.push_back({.site = TaskSite{span.site}});
    Total& total = totals[place->second];
    ++total.runs;
    total.time += span.took;
    total.longest = std::max(total.longest, span.took);
  }
  std::ranges::sort(totals, std::greater{}, &Total::time);
  return totals;
}

std::string Profiler::trace() const {
  using Microseconds = std::chrono::duration<double, std::micro>;
  // Written an event at a time: a document of a million events would take a gigabyte.
  std::string text = R"({"traceEvents":[)";
  std::map<decltype(identity({})), nlohmann::json> events;
  for (std::size_t at = spans_.first(); at != spans_.end(); ++at) {
    const Span& span = spans_[at];
    nlohmann::json& event = events[identity(span.site)];
    if (event.is_null()) {
      const TaskSite site{span.site};
      event = {{"name", site.name},
               {"ph", "X"},
               {"pid", 1},
               {"tid", 1},
               {"args", {{"file", site.file}, {"line", site.line}}}};
    }
    event["ts"] = Microseconds{span.began}.count();
    event["dur"] = Microseconds{span.took}.count();
    text += at == spans_.first() ? "\n" : ",\n";
    text += event.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  return text + "\n]}\n";
}

}  // namespace tickweave
