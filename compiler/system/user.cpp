#include "compiler/system/user.h"
#include "compiler/system/process.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace shadestep::system {
namespace {

std::string xdg_folder(const char* variable, const char* usual) {
  using std::filesystem::path;
  const char* chosen = std::getenv(variable);
  const bool is_set = chosen != nullptr && *chosen == '/';
  return (is_set ? path(chosen) : path(home_folder().value_or(".")) / usual) / "shadestep";
}

}  // namespace

std::optional<std::string> home_folder() { return environment_variable("HOME"); }

std::string state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }
std::string config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

bool is_root_user() { return geteuid() == 0; }

bool has_display() {
  return !environment_variable("DISPLAY").value_or("").empty() ||
         !environment_variable("WAYLAND_DISPLAY").value_or("").empty();
}

int process_id() { return getpid(); }

std::optional<Descriptor> try_lock_file(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (*file < 0 || flock(*file, LOCK_EX | LOCK_NB) != 0) {
    return std::nullopt;
  }
  return file;
}

}  // namespace shadestep::system
