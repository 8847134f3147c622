#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>

#include "app/command_line.h"

int main(int argc, char** argv) {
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
  return static_cast<int>(shadestep::run_command_line(argc, argv));
}
