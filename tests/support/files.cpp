#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace fs = std::filesystem;

namespace {

fs::path folder_from_ctest(const char* variable) {
  const char* const folder = std::getenv(variable);
  if (folder == nullptr) throw std::runtime_error{std::string{"set "} + variable + ", or run this test through ctest"};
  return folder;
}

}  // namespace

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "tickweave tést XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error{"cannot create " + pattern};
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const std::string& name, const std::string& contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << contents;
  return file;
}

fs::path fixture(const std::string& name) { return folder_from_ctest("TICKWEAVE_FIXTURES") / name; }

std::string program(const std::string& name) { return folder_from_ctest("TICKWEAVE_BIN") / ("tickweave-" + name); }
