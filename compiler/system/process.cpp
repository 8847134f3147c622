#include "compiler/system/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "compiler/system/channel.h"
#include "compiler/system/files.h"

namespace shadestep::system {

void prepare_process() {
  // Each keystroke frees a whole compilation and makes another. By default the heap would hand that
  // memory back to the kernel, and fault it in again page by page.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  // Past the limit on a file's size a write fails, which is reported like any other failure.
  std::signal(SIGXFSZ, SIG_IGN);
  // The next file to be opened would take a closed stream's number, and get what is printed.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open(null_device_path, O_RDONLY);
    }
  }
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_terminal(const std::string& path) {
  // Opening a pipe would be noticed at its other end.
  std::error_code absent;
  if (!std::filesystem::is_character_file(path, absent)) {
    return false;
  }
  const Descriptor device(open(path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  return isatty(*device) != 0;
}

bool is_device_path(const std::string& path) { return path.starts_with("/dev/"); }

bool is_null_device(const std::string& path) { return is_same_file(path, null_device_path); }

std::optional<std::string> make_temporary_folder(std::string_view prefix) {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / fmt::format("{}XXXXXX", prefix);
  return !error && mkdtemp(path.data()) != nullptr ? std::optional(path) : std::nullopt;
}

std::string own_program_file() { return std::filesystem::read_symlink(own_program); }

bool succeeds(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, null_device_path, O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

void* library_function(const char* library_file, const char* name) {
  void* const library = dlopen(library_file, RTLD_LAZY | RTLD_LOCAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    throw std::runtime_error(fmt::format("it is not installed or does not load ({})", dlerror()));
  }
  return function;
}

void prefer_huge_pages(void* block, size_t bytes, bool prefer) {
  madvise(block, bytes, prefer ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

}  // namespace shadestep::system
