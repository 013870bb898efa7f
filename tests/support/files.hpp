#pragma once

#include <filesystem>
#include <string>

/// A new folder, with a space and an accent in its name, that is removed with this object.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// Creates the file, with any folders above it, and returns its path.
  std::filesystem::path write(const std::string& name, const std::string& contents) const;

private:
  std::filesystem::path path_;
};

/// The path of a file in tests/fixtures.
std::filesystem::path fixture(const std::string& name);

/// The path of one of the project's programs.
std::string program(const std::string& name);
