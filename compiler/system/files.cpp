#include "compiler/system/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

namespace shadestep {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

Failure system_failure(std::string_view verb, const std::string& path) {
  return {FailureKind::usage,
          fmt::format("cannot {} {}: {}", verb, path, std::generic_category().message(errno))};
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

// Whether the path is one of this process's open descriptors, to which /dev/stdout leads.
bool is_descriptor(const fs::path& path) {
  std::error_code absent;
  return fs::equivalent(path.parent_path(), "/proc/self/fd", absent) &&
         fs::is_symlink(path, absent);
}

// Where a chain of symbolic links ends, even if nothing is there yet.
fs::path end_of_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code absent;
  for (int i = 0; i < most_links && fs::is_symlink(path, absent) && !is_descriptor(path); ++i) {
    path = path.parent_path() / fs::read_symlink(path, absent);
  }
  return path;
}

// Closes the descriptor, and keeps the first error in errno.
bool close_after(int descriptor, bool succeeded) {
  const int error = errno;
  const bool closed = close(descriptor) == 0;
  errno = succeeded ? errno : error;
  return succeeded && closed;
}

// Writes a new file beside the destination, and renames it. `old` is null if there is no file yet.
bool replace_file(const fs::path& destination, const struct stat* old, std::string_view bytes,
                  const WriteOptions& options) {
  constexpr mode_t owner = S_IRUSR | S_IWUSR;
  std::optional<mode_t> mode;
  if (options.mode) {
    mode = *options.mode | owner;
  } else if (old != nullptr) {
    mode = old->st_mode & ALLPERMS;
  }
  const fs::path partial = destination.parent_path() /
                           fmt::format(".shadestep-{}-{:08x}", getpid(), std::random_device()());
  const int file =
      open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode ? owner : DEFFILEMODE);
  if (file < 0) {
    return false;
  }
  // Only root can keep another's file theirs, but a member can keep its group. If that is lost too,
  // the new group must not inherit the old one's rights.
  if (old != nullptr && mode && fchown(file, old->st_uid, old->st_gid) != 0 &&
      fchown(file, geteuid(), old->st_gid) != 0) {
    *mode &= ~mode_t{S_IRWXG} | (*mode & S_IRWXO) << 3U;
  }
  if (mode) {
    fchmod(file, *mode);  // Some file systems have no modes.
  }
  if (close_after(file, write_all(file, bytes) && (!options.wait_for_disk || fsync(file) == 0)) &&
      std::rename(partial.c_str(), destination.c_str()) == 0) {
    return true;
  }
  const int error = errno;
  unlink(partial.c_str());
  errno = error;
  return false;
}

bool has_only_crlf(std::string_view text) {
  size_t end = text.find('\n');
  const bool has_lines = end != std::string_view::npos;
  while (end != std::string_view::npos && end > 0 && text[end - 1] == '\r') {
    end = text.find('\n', end + 1);
  }
  return has_lines && end == std::string_view::npos;
}

std::string with_crlf(std::string_view text) {
  std::string converted;
  for (const char byte : text) {
    if (byte == '\n' && !converted.ends_with('\r')) {
      converted += '\r';
    }
    converted += byte;
  }
  return converted;
}

}  // namespace

Outcome<std::string> read_input_file(const std::string& path, uint64_t limit) {
  const Failure too_large(
      FailureKind::usage,
      fmt::format("{}: it is larger than the limit of {} MiB", path, limit >> 20U));
  std::error_code no_size;
  const uint64_t size = fs::file_size(path, no_size);
  if (!no_size && size > limit) {
    return too_large;
  }
  const OpenFile file(std::fopen(path.c_str(), "rbe"));
  if (!file) {
    return system_failure("read", path);
  }
  std::string bytes;
  bytes.reserve(no_size ? 0 : size);
  std::array<char, 65536> chunk{};
  while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    if (bytes.append(chunk.data(), count).size() > limit) {
      return too_large;
    }
  }
  if (std::ferror(file.get()) != 0) {
    return system_failure("read", path);
  }
  return bytes;
}

std::optional<Failure> write_atomically(const std::string& path, std::string_view bytes,
                                        const WriteOptions& options) {
  const fs::path destination = end_of_links(path);
  struct stat old = {};
  bool written = false;
  if (is_descriptor(destination)) {
    written = write_all(std::stoi(destination.filename()), bytes);
  } else if (stat(destination.c_str(), &old) != 0) {
    written = errno == ENOENT && replace_file(destination, nullptr, bytes, options);
  } else if (!S_ISREG(old.st_mode)) {
    const int stream = open(destination.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    written = stream >= 0 && close_after(stream, write_all(stream, bytes));
  } else if ((old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
             access(destination.c_str(), W_OK) != 0) {
    return Failure(FailureKind::usage, fmt::format("cannot write {}: it is read-only", path));
  } else {
    written = replace_file(destination, &old, bytes, options);
  }
  return written ? std::nullopt : std::optional(system_failure("write", path));
}

std::optional<Failure> write_text(const std::string& path, std::string_view text) {
  constexpr uint64_t largest_text = uint64_t{256} << 20U;
  std::error_code absent;
  if (fs::is_regular_file(fs::symlink_status(end_of_links(path), absent))) {
    if (const Outcome<std::string> old = read_input_file(path, largest_text);
        old && has_only_crlf(*old)) {
      return write_atomically(path, with_crlf(text));
    }
  }
  return write_atomically(path, text);
}

std::optional<Failure> write_standard_output(std::string_view bytes) {
  return write_all(STDOUT_FILENO, bytes)
             ? std::nullopt
             : std::optional(system_failure("write", "standard output"));
}

bool is_same_file(const std::string& first, const std::string& second) {
  struct stat one = {};
  struct stat other = {};
  if (stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0) {
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
  }
  const auto place = [](const std::string& path) {
    std::error_code unreachable;
    return fs::weakly_canonical(fs::absolute(end_of_links(path), unreachable), unreachable);
  };
  return !place(first).empty() && place(first) == place(second);
}

}  // namespace shadestep
