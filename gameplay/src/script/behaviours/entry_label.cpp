#include <algorithm>
#include <tickweave/gameplay/script/detail/entry_label.hpp>

namespace tickweave::detail {

std::string portable_name(std::string_view compilers, std::initializer_list<std::string> arguments) {
  std::string name;
  int depth = 0;
  for (const char letter : compilers) {
    if (letter == '<') ++depth;
    if (depth == 0) name += letter;
    if (depth == 0 && (letter == ':' || letter == ' ')) name.clear();
    if (letter == '>') --depth;
  }
  constexpr std::array plumbing{"allocator", "less", "hash", "equal_to", "default_delete"};
  if (compilers.starts_with("std::") && std::ranges::find(plumbing, name) != plumbing.end()) return {};

  std::string listed;
  for (const std::string& argument : arguments) {
    if (!argument.empty()) listed += (listed.empty() ? "(" : ", ") + argument;
  }
  return listed.empty() ? name : name + listed + ')';
}

std::string entry_label(Deed deed, Progress progress, const std::string& type) {
  // clang-format off
  constexpr std::array names{
      "arguments", "start", "rest",
      "read", "act", "random", "state", "modal",
      "delay", "next_tick", "until", "event", "pressed", "released",
      "during", "tween", "animate", "each_tick", "each_late",
      "child", "race", "all", "branch", "on", "play"};
  // clang-format on
  static_assert(names.size() == static_cast<std::size_t>(Deed::play) + 1);
  return (progress == Progress::under_way ? "in " : "") + std::string{names[static_cast<std::size_t>(deed)]} +
         (type.empty() ? "" : ' ' + type);
}

}  // namespace tickweave::detail
