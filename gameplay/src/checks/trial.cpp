#include "checks/trial.hpp"

namespace tickweave::detail {

Trial::Trial(const Build& build, QuestProbe given) : probe(std::move(given)), build_(&build) {
  if (probe.quiet) scheduler.on_failure({});
}

void Trial::begin() {
  game_.reset();
  game_ = (*build_)(scheduler);
  game_->set_probe(probe);
  game_->behaviour_runner().quiet = true;
}

Result<> Trial::load(const SaveGame& save) {
  begin();
  Result<> read = game_->read(save);
  if (read) read = game_->resume();
  if (!read) game_.reset();
  return read;
}

std::string unchecked_lines(const std::vector<std::string>& unchecked) {
  std::string lines;
  for (const std::string& line : unchecked) lines += "not checked: " + line + '\n';
  return lines;
}

}  // namespace tickweave::detail
