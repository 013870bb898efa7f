// Prints a save as JSON, or says how two saves differ.

#include <CLI/CLI.hpp>
#include <iostream>
#include <tickweave/gameplay/save/save_view.hpp>

namespace {

namespace tw = tickweave;

// As for diff and cmp.
enum Status : std::uint8_t { same, different, trouble };

int give_up(const tw::Error& error) {
  tw::report(error);
  return trouble;
}

int print(const tw::SaveGame& save, const std::string& path) {
  const tw::Result<std::string> json = tw::naming(path, tw::to_json(save));
  if (!json) return give_up(json.error());
  std::cout << *json << '\n';
  return same;
}

int compare(const tw::SaveGame& first, const tw::SaveGame& second) {
  const auto differences = tw::compare_saves(first, second);
  if (!differences) return give_up(differences.error());
  for (const tw::SaveDifference& difference : *differences) std::cout << difference.text() << '\n';
  return differences->empty() ? same : different;
}

}  // namespace

int main(int argc, char** argv) {
  std::string path;
  std::string other_path;
  CLI::App flags{"Prints a save as JSON. Given two, prints the fields that differ, and exits with 1 if there are any."};
  flags.add_option("save", path, "A .twsave file")->required();
  const CLI::Option* const other_given = flags.add_option("other", other_path, "A save to compare it with");
  try {
    flags.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return flags.exit(error) == 0 ? 0 : trouble;
  }

  const tw::Result<tw::SaveGame> save = tw::read_save(path);
  if (!save) return give_up(save.error());
  const tw::Result<tw::SaveGame> other = *other_given ? tw::read_save(other_path) : tw::SaveGame{};
  if (!other) return give_up(other.error());
  const int status = *other_given ? compare(*save, *other) : print(*save, path);
  return std::cout.flush() ? status : give_up({"the output could not be written"});
}
