#include "compiler/system/spawning.h"

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

namespace shadestep::system {
namespace {

void kill_own_children() {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", gone)) {
    const auto id = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (siginfo_t state{}; id > 0 && waitid(P_PID, id, &state, WEXITED | WNOHANG | WNOWAIT) == 0) {
      kill(id, SIGKILL);
    }
  }
}

}  // namespace

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> all;
  all.reserve(strings.size() + 1);
  for (const std::string& each : strings) {
    all.push_back(const_cast<char*>(each.c_str()));
  }
  all.push_back(nullptr);
  return all;
}

std::vector<std::string> environment_with(const std::vector<std::string>& additions) {
  std::vector<std::string> all = additions;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view name(*variable, std::strcspn(*variable, "=") + 1);
    if (std::ranges::none_of(additions,
                             [&](const std::string& added) { return added.starts_with(name); })) {
      all.emplace_back(*variable);
    }
  }
  return all;
}

void become_keeper() {
  setsid();
  prctl(PR_SET_NAME, "shadestep-keep");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
}

int spawn_in_group(const Launch& launch, const std::vector<int>& files) {
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const int file : files) {
    posix_spawn_file_actions_adddup2(&actions, file, number++);
  }
  if (!files.empty()) {
    posix_spawn_file_actions_addclosefrom_np(&actions, number);
  }
  pid_t id = 0;
  const int error = posix_spawn(&id, launch.program.c_str(), &actions, &attributes,
                                c_strings(launch.arguments).data(),
                                c_strings(environment_with(launch.environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category());
  }
  return id;
}

void kill_descendants(int group) {
  if (group != 0) {
    kill(-group, SIGKILL);
  }
  do {
    kill_own_children();
  } while (wait(nullptr) > 0);
}

}  // namespace shadestep::system
