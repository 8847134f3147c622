#include "compiler/system/tethered.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "compiler/system/forking.h"
#include "compiler/system/process.h"
#include "compiler/system/spawning.h"

namespace shadestep::system {
namespace {

// The descriptors of the keeper, which is the process in between.
constexpr int program_reads = 3;
constexpr int program_writes = 4;
constexpr int tether_end = 5;

// Its signals stay blocked, so Ctrl+C does not stop it.
[[noreturn]] void run_keeper(const Launch& launch, const std::string& folder, int socket,
                             int output, int tether) {
  become_keeper();
  dup2(open(null_device_path, O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(socket, program_reads);
  dup2(socket, program_writes);
  dup3(tether, tether_end, O_CLOEXEC);
  closefrom(tether_end + 1);
  pid_t group = 0;
  try {
    group = spawn_in_group(launch);
  } catch (const std::system_error& error) {
    dprintf(STDERR_FILENO, "%s\n", strerrordesc_np(error.code().value()));
  }
  close(program_reads);
  close(program_writes);
  for (pollfd let_go{tether_end, POLLIN, 0}; poll(&let_go, 1, -1) <= 0;) {
  }
  kill_descendants(group);
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  end_child();
}

}  // namespace

TetheredProgram::TetheredProgram(const Launch& launch, std::string folder)
    : folder_(std::move(folder)) {
  try {
    SocketPair socket = socket_pair(tether_end + 1);
    SocketPair output = socket_pair(tether_end + 1);
    SocketPair tether = socket_pair(tether_end + 1);
    keeper_ = fork_copy(
        [&] { run_keeper(launch, folder_, *socket.theirs, *output.theirs, *tether.theirs); });
    socket_ = std::move(socket.ours);
    output_ = std::move(output.ours);
    tether_ = std::move(tether.ours);
  } catch (const std::system_error&) {
    end();
    throw;
  }
}

void TetheredProgram::end() {
  shutdown(*tether_, SHUT_WR);
  while (keeper_ > 0 && waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  // In case the keeper never ran, or was killed.
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void TetheredProgram::read_output() {
  constexpr size_t kept_bytes = 4096;
  std::array<char, 65536> chunk{};
  const ssize_t count = recv(*output_, chunk.data(), chunk.size(), MSG_DONTWAIT);
  output_tail_.append(chunk.data(), std::max<ssize_t>(count, 0));
  output_tail_.erase(0, output_tail_.size() - std::min(output_tail_.size(), kept_bytes));
}

bool TetheredProgram::receive(std::string& bytes, int milliseconds) {
  const short events = unsent_.empty() ? POLLIN : POLLIN | POLLOUT;
  std::array<pollfd, 2> files{{{*socket_, events, 0}, {*output_, POLLIN, 0}}};
  poll(files.data(), files.size(), milliseconds);
  read_output();
  if (!unsent_.empty()) {
    sent_ += std::max<ssize_t>(::send(*socket_, unsent_.data() + sent_, unsent_.size() - sent_,
                                      MSG_DONTWAIT | MSG_NOSIGNAL),
                               0);
  }
  if (sent_ == unsent_.size()) {
    unsent_.clear();
    sent_ = 0;
  }
  std::array<char, 65536> chunk{};
  const ssize_t count = recv(*socket_, chunk.data(), chunk.size(), MSG_DONTWAIT);
  const bool is_open = count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
  bytes.append(chunk.data(), std::max<ssize_t>(count, 0));
  if (!is_open) {
    read_output();
  }
  return is_open;
}

std::string make_private_folder(const std::string& parent) {
  std::filesystem::create_directories(parent);
  std::string path = std::filesystem::absolute(parent) / "shadestep-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent);
  }
  return path;
}

bool is_executable(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) && access(path.c_str(), X_OK) == 0;
}

}  // namespace shadestep::system
