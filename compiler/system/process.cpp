#include "compiler/system/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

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
      open("/dev/null", O_RDONLY);
    }
  }
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_device_path(const std::string& path) { return path.starts_with("/dev/"); }

bool is_null_device(const std::string& path) { return is_same_file(path, "/dev/null"); }

}  // namespace shadestep::system
