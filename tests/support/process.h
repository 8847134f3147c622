// Running the built program, and other programs, from a test.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::test {

struct Finished {
  int status = 0;  // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

// `environment` holds NAME=VALUE pairs that are added to the test's own.
Finished run_program(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
std::filesystem::path shadestep_path();
Finished run_shadestep(std::vector<std::string> arguments,
                       const std::vector<std::string>& environment = {});

std::string read_file(const std::filesystem::path& path);

// A temporary folder that is removed with its contents.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name = "") const { return folder_ / name; }
  // Makes the folders on the way, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace shadestep::test
