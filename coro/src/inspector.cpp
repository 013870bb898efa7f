#include <algorithm>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/detail/runtime.hpp>

namespace tickweave {
namespace {

// The qualified name within a compiler's text for a function: no return type, template arguments or parameters.
std::string function_name(std::string_view signature) {
  std::string name;
  int depth = 0;
  for (std::size_t at = 0; at < signature.size(); ++at) {
    const std::string_view rest = signature.substr(at);
    const char c = rest.front();
    if (depth == 0) {
      if (rest.starts_with("<lambda") || rest.starts_with("(lambda") || rest.starts_with("(anonymous class)"))
        return name + "lambda";
      if (rest.starts_with("{anonymous}::") || rest.starts_with("(anonymous namespace)::")) {
        at += rest.find("::") + 1;
        continue;
      }
      if (c == ' ') name.clear();
    }
    if (c == '<' || c == '(') ++depth;
    if (depth == 0 && c != ' ') name += c;
    if (c == '>' || c == ')') --depth;
    if (c == ')' && depth == 0) {
      // Parameters end the name, unless they are those of an enclosing function.
      if (!rest.starts_with(")::") && !rest.starts_with(") const::")) break;
      at += rest.find("::") - 1;
    }
  }
  return name;
}

}  // namespace

std::string detail::message_of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    return exception.what();
  } catch (...) {
    return "an exception that is not a std::exception";
  }
}

Error detail::current_error() {
  try {
    throw;
  } catch (const std::system_error& error) {
    return {error.what(), error.code()};
  } catch (...) {
    return {message_of(std::current_exception())};
  }
}

TaskSite::TaskSite(std::source_location where)
    : name(function_name(where.function_name())), file(where.file_name()), line(where.line()) {}

std::string TaskSite::text() const {
  if (file.empty()) return name;
  return name + " (" + file.substr(file.find_last_of("/\\") + 1) + ':' + std::to_string(line) + ')';
}

std::string TaskFailure::text() const {
  const std::string where = thrower.text() == task.text() ? "" : " in " + thrower.text();
  return "task " + task.text() + " failed" + where + ": " + detail::message_of(error);
}

std::string to_text(const std::vector<TaskInfo>& tasks) {
  constexpr std::size_t deepest_indent = 40;
  std::string text;
  for (const TaskInfo& task : tasks) {
    text.append(2 * std::min(task.depth, deepest_indent), ' ');
    text += printable(task.site.text() + ": " + task.waits_for);
    if (task.waited > Duration{}) text += " [" + to_text(task.waited) + ']';
    text += task.paused ? " [paused]\n" : "\n";
  }
  return text;
}

namespace detail {

std::vector<TaskInfo> Runtime::inspect() const {
  std::vector<TaskInfo> rows;
  std::vector<std::pair<const Frame*, std::size_t>> to_visit;
  std::vector<const Frame*> children;

  // Recurses only through groups nested in one expression.
  const auto describe = [&children](const auto& self, Wait& wait) -> std::string {
    std::string text = wait.describe();
    if (wait.role_ == Wait::Role::task) {
      const Frame* const child = static_cast<TaskLink&>(wait).child;
      if (child != nullptr && child->clock != nullptr) children.push_back(child);
    }
    if (wait.role_ != Wait::Role::group) return text;
    constexpr std::size_t most_named = 8;
    auto& group = static_cast<Group&>(wait);
    std::size_t named = 0;
    for (std::size_t at = 0; at < group.branch_count(); ++at) {
      Wait* const branch = group.branch(at);
      if (branch == nullptr || branch->done_) continue;
      const std::string part = self(self, *branch);
      if (named++ < most_named) text += (named == 1 ? " of " : " | ") + part;
    }
    return named > most_named ? text + " | " + std::to_string(named - most_named) + " more" : text;
  };

  for (JobId job = 0; job != jobs_.end(); ++job) {
    if (const Job* const owner = jobs_.owner(job)) to_visit.emplace_back(owner->root_, 0);
    while (!to_visit.empty()) {
      const auto [frame, depth] = to_visit.back();
      to_visit.pop_back();
      TaskInfo& row = rows.emplace_back(TaskInfo{depth, TaskSite{frame->site}, "running", {}, frame->clock->paused()});
      if (!frame->waiting()) continue;
      const ClockState& clock = *frame->clock;
      row.waits_for = frame->wait() != nullptr ? describe(describe, *frame->wait()) : clock.describe(*frame);
      row.waited = std::chrono::milliseconds{stamp - (clock.in_phase(*frame) ? clock.last_ran : frame->since)};
      for (; !children.empty(); children.pop_back()) to_visit.emplace_back(children.back(), depth + 1);
    }
  }
  return rows;
}

}  // namespace detail
}  // namespace tickweave
