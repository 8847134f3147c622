#include "compiler/system/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <exception>
#include <system_error>

#include "compiler/system/forking.h"
#include "compiler/system/spawning.h"
#include "compiler/system/thread.h"

namespace shadestep::system {
namespace {

// Where every child finds its channel.
constexpr int parent_socket = 3;

std::string last_line(int file) {
  std::string tail(512, '\0');
  const off_t start = std::max<off_t>(lseek(file, 0, SEEK_END) - std::ssize(tail), 0);
  tail.resize(std::max<ssize_t>(pread(file, tail.data(), tail.size(), start), 0));
  tail.erase(tail.find_last_not_of('\n') + 1);
  return tail.substr(tail.rfind('\n') + 1);
}

void exit_on_interruption(const Service& service, const Channel& parent) noexcept {
  try {
    service(parent);
  } catch (Interruption) {
    end_child();
  }
}

// The copy's signals stay blocked. A fault still kills it, and only `abort` unblocks a signal.
[[noreturn]] void run_copy(const Service& service, int socket, int output) {
  signal(SIGABRT, SIG_DFL);
  std::set_terminate(nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(socket, parent_socket);
  close(STDIN_FILENO);
  closefrom(parent_socket + 1);
  exit_on_interruption(service, Channel(Descriptor(parent_socket)));
  end_child();
}

}  // namespace

Descriptor Child::connect() {
  output_ = Descriptor(memfd_create("child's output", MFD_CLOEXEC));
  if (*output_ < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  SocketPair ends = socket_pair(parent_socket + 1);
  channel_ = Channel(std::move(ends.ours));
  return std::move(ends.theirs);
}

Child::Child(const Launch& launch) {
  const Descriptor far_end = connect();
  const std::vector<std::string> environment = environment_with(launch.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, *output_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, *output_, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, *far_end, parent_socket);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, parent_socket + 1);
  const int error = posix_spawn(&id_, launch.program.c_str(), &actions, nullptr,
                                c_strings(launch.arguments).data(), c_strings(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), launch.program);
  }
}

Child::Child(const Service& service) {
  const Descriptor far_end = connect();
  id_ = fork_copy([&] { run_copy(service, *far_end, *output_); });
}

Child::~Child() { kill_and_wait(); }

std::string Child::cause_of_death() {
  const int status = kill_and_wait();
  const std::string cause = WIFSIGNALED(status)
                                ? strsignal(WTERMSIG(status))
                                : fmt::format("exit status {}", WEXITSTATUS(status));
  const std::string said = last_line(*output_);
  return said.empty() ? cause : fmt::format("{}; it last printed: {}", cause, said);
}

// A program that links the compiler may reap children itself, and the id may then be another's.
int Child::kill_and_wait() {
  int status = 0;
  if (const int id = std::exchange(id_, 0); id != 0 && waitpid(id, &status, WNOHANG) == 0) {
    kill(id, SIGKILL);
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
  }
  return status;
}

void serve_parent(const char* name, const Service& service) {
  struct stat file{};
  if (fstat(parent_socket, &file) != 0 || !S_ISSOCK(file.st_mode)) {
    return;
  }
  prctl(PR_SET_NAME, name);
  const Channel parent{Descriptor(parent_socket)};
  const Thread thread(
      [&] {
        exit_on_interruption(service, parent);
        end_child();
      },
      library_stack_bytes);
  parent.wait_until_hung_up();
  end_child();
}

void end_child() { _exit(0); }

}  // namespace shadestep::system
