#pragma once

// A quest's saved parameters.

#include <tickweave/gameplay/script/detail/live_step.hpp>
#include <tickweave/gameplay/script/detail/quest_runner.hpp>

namespace tickweave::detail {

/// A parameter that a patch has added at the end gets its default, and one that it has removed from there is ignored.
template <class... Params>
[[nodiscard]] Result<std::tuple<Params...>> decode_parameters(const std::vector<SavedValue>& saved, NameTable& names) {
  std::tuple<Params...> values;
  Result<> outcome;
  std::size_t at = 0;
  [[maybe_unused]] const auto next = [&]<class T>(T& value) {
    if (at == saved.size() || !outcome) return;
    Result<T> decoded = saved[at++].as<T>(names);
    if (decoded) value = std::move(*decoded);
    if (!decoded) outcome = fail("parameter " + std::to_string(at), decoded.error());
  };
  std::apply([&](Params&... value) { (next(value), ...); }, values);
  if (!outcome) return fail(outcome.error());
  return values;
}

/// For a quest that is about to start.
template <class... Params>
[[nodiscard]] Result<> check_parameters(const std::vector<SavedValue>& given, NameTable& names) {
  if (given.size() != sizeof...(Params))
    return fail("it takes " + std::to_string(sizeof...(Params)) + " parameters, not " + std::to_string(given.size()));
  return decode_parameters<Params...>(given, names).map([](const auto&) {});
}

/// Suspends the quest if they no longer decode.
template <class... Params>
[[nodiscard]] std::tuple<Params...> saved_parameters(const StepScope& top) {
  Result<std::tuple<Params...>> values = decode_parameters<Params...>(top.run->parameters, top.run->runner->names());
  if (!values) refuse_quest(top, "its saved " + values.error().message);
  return std::move(*values);
}

}  // namespace tickweave::detail
