#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

TEST_CASE("tickweave-save prints a save, compares two, and names a file that it cannot read") {
  const auto run = [](std::vector<std::string> files, int status) {
    files.insert(files.begin(), program("save"));
    Process tool{files};
    CHECK(tool.finish() == status);
    return tool.output;
  };
  const std::string one = fixture("format-1.twsave");
  CHECK_THAT(run({one}, 0), has("\"title\": \"By the mill\""));
  CHECK(run({one, one}, 0).empty());
  CHECK_THAT(run({one, fixture("format-1-steps.twsave")}, 1), has("info.game: \"town\", then \"fair\""));
  CHECK_THAT(run({one, fixture("format-1.twreplay")}, 2), has("format-1.twreplay: is not a tickweave save"));
}
