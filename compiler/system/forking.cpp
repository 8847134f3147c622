#include "compiler/system/forking.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace shadestep::system {

SocketPair socket_pair(int least_for_theirs) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  const Descriptor far_end(ends[1]);
  return {Descriptor(ends[0]), Descriptor(fcntl(*far_end, F_DUPFD_CLOEXEC, least_for_theirs))};
}

int fork_copy(const std::function<void()>& work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t id = fork();
  if (id == 0) {
    work();
  }
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (id < 0) {
    throw std::system_error(error, std::generic_category());
  }
  return id;
}

}  // namespace shadestep::system
