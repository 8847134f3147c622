#include "tests/support/process.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "tests/support/child.h"

namespace shadestep::test {

Finished run_program(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment) {
  return Child(command, environment).wait();
}

std::filesystem::path shadestep_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("shadestep");
}

Finished run_shadestep(std::vector<std::string> arguments,
                       const std::vector<std::string>& environment) {
  arguments.insert(arguments.begin(), shadestep_path());
  return run_program(arguments, environment);
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error("cannot read " + path.string());
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "shadestep-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

}  // namespace shadestep::test
