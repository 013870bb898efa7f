#include <CLI/CLI.hpp>

#include "live/tool/supervisor.hpp"

int main(int argc, char** argv) try {
  namespace live = tickweave::live;
  std::string build;
  std::vector<std::string> watched;
  live::Project project;
  CLI::App app{"Runs a game that was built with tickweave_add_live_build(), and reloads it whenever its files change."};
  app.add_option("--build", build, "The CMake build tree")->required()->check(CLI::ExistingDirectory);
  app.add_option("--watch", watched, "A folder of sources or content")
      ->required()
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory);
  app.add_option("command", project.command, "After --, the program and its arguments")->required();
  CLI11_PARSE(app, argc, argv);

  project.build = build;
  for (const std::string& folder : watched) project.watched.push_back(std::filesystem::canonical(folder));
  return live::Supervisor{std::move(project)}.run();
} catch (const std::exception& error) {
  return tickweave::report({error.what()});
}
