#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <tickweave/core/files.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace fs = std::filesystem;

namespace {

// The write stops part way: with an error as on a full disk, or with the process killed.
int write_past_limit(const fs::path& file, bool killed) {
  Process writer{[&] {
    const rlimit limit{1000, 1000};
    const rlimit no_core{};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    ::setrlimit(RLIMIT_CORE, &no_core);
    std::signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
    return tw::write_file(file, std::string(5000, 'x')) ? 0 : 1;
  }};
  return writer.finish();
}

}  // namespace

TEST_CASE("a full disk or a kill in mid-write leaves the earlier file whole") {
  const Scratch scratch;
  const fs::path file = scratch.write("save", "earlier");
  CHECK(write_past_limit(file, false) == 1);
  CHECK(must(tw::read_file(file)) == "earlier");
  CHECK(write_past_limit(file, true) == -SIGXFSZ);
  CHECK(must(tw::read_file(file)) == "earlier");

  must(tw::write_file(file, "later"));
  CHECK(must(tw::read_file(file)) == "later");
  CHECK(std::distance(fs::directory_iterator{scratch.path()}, {}) == 1);
}

TEST_CASE("writing follows a link and keeps the file's permissions") {
  const Scratch scratch;
  const fs::path file = scratch.write("real", "earlier");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, scratch / "link");
  must(tw::write_file(scratch / "link", "later"));
  CHECK(must(tw::read_file(file)) == "later");
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("a file error names the file and the cause") {
  const Scratch scratch;
  CHECK_THAT(error_of(tw::read_file(scratch / "none")), has("none: No such file"));
  CHECK_THAT(error_of(tw::read_file(scratch.path())), has("is a folder"));
  CHECK_THAT(error_of(tw::read_file(scratch.write("big", "12345"), 4)), has("big: is larger than"));
  CHECK_THAT(error_of(tw::write_file(scratch / "no/folder", "")), has("no/folder: No such file"));
  REQUIRE(::mkfifo((scratch / "pipe").c_str(), 0600) == 0);
  CHECK_THAT(error_of(tw::read_file(scratch / "pipe")), has("not a regular file"));
}

TEST_CASE("a file that is being appended to is refused to other writers, and stays whole") {
  const Scratch scratch;
  std::optional first{must(tw::AppendFile::create(scratch.write("log", "earlier")))};
  must(first->append("one"));
  CHECK_THAT(error_of(tw::AppendFile::create(scratch / "log")), has("log: is already being written"));
  CHECK_THAT(error_of(tw::write_file(scratch / "log", "other")), has("log: is already being written"));
  must(first->append(" two"));
  CHECK(must(tw::read_file(scratch / "log")) == "one two");
  first.reset();
  must(tw::write_file(scratch / "log", "other"));
}

TEST_CASE("writing follows a link to a file that is not there, and refuses a read-only file and a pipe") {
  const Scratch scratch;
  fs::create_symlink("real", scratch / "link");
  must(tw::write_file(scratch / "link", "contents"));
  CHECK(is_symlink(scratch / "link"));
  CHECK(must(tw::read_file(scratch / "real")) == "contents");

  fs::permissions(scratch / "real", fs::perms::owner_read);
  CHECK_THAT(error_of(tw::write_file(scratch / "real", "other")), has("real: is read-only"));
  CHECK_THAT(error_of(tw::AppendFile::create(scratch / "real")), has("real: is read-only"));
  CHECK(must(tw::read_file(scratch / "real")) == "contents");

  REQUIRE(::mkfifo((scratch / "pipe").c_str(), 0600) == 0);
  CHECK_THAT(error_of(tw::write_file(scratch / "pipe", "")), has("pipe: is a pipe"));
  CHECK_THAT(error_of(tw::AppendFile::create(scratch / "pipe")), has("pipe: is a pipe"));
  fs::create_symlink("loop", scratch / "loop");
  CHECK_THAT(error_of(tw::write_file(scratch / "loop", "")), has("symbolic links"));
}
