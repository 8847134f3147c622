// A copy of this process watches the command. It adopts the command's orphans, so it can kill all
// of them at the end, and it does so too if this process dies.

#include "compiler/system/filter.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "compiler/system/isolated.h"
#include "compiler/system/process.h"
#include "compiler/system/spawning.h"

namespace shadestep::system {
namespace {

constexpr size_t kept_message_bytes = 4096;
constexpr int milliseconds_between_looks = 100;
// The watcher answers at once, unless the command has stopped it.
constexpr double seconds_for_watcher = 20;

int or_throw(int result) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return result;
}

// Unlike a pipe, it need not be fed, and the command may leave it unread.
Descriptor file_holding(std::string_view bytes) {
  Descriptor file(or_throw(memfd_create("filter's input", MFD_CLOEXEC)));
  for (size_t done = 0; done < bytes.size();) {
    done += or_throw(static_cast<int>(
        pwrite(*file, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done))));
  }
  return file;
}

// One of the command's two outputs.
struct Outlet {
  Descriptor ours;
  Descriptor theirs;
  std::string bytes;

  Outlet() {
    std::array<int, 2> ends{};
    or_throw(pipe2(ends.data(), O_CLOEXEC));
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
    fcntl(*ours, F_SETFL, O_NONBLOCK);
  }

  // Takes what has arrived. False if that is too much.
  bool drain(size_t most_bytes) {
    std::array<char, 65536> chunk{};
    while (bytes.size() <= most_bytes) {
      const ssize_t count = read(*ours, chunk.data(), chunk.size());
      if (count <= 0) {
        return true;
      }
      bytes.append(chunk.data(), count);
    }
    return false;
  }
};

std::optional<Filtered> ending_of(pid_t command) {
  siginfo_t state{};
  if (waitid(P_PID, command, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid == 0) {
    return std::nullopt;
  }
  return Filtered{state.si_code == CLD_EXITED ? FilterEnding::exited : FilterEnding::killed,
                  state.si_status};
}

// Its signals are blocked, as in any copy, so they arrive as messages. SIGTERM tells it to stop.
Filtered watch_command(const Filter& filter, const Channel& parent) {
  become_keeper();
  // The copy has no standard input, whose number none of the files below may take.
  const Descriptor placeholder(open(null_device_path, O_RDONLY));
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  const Descriptor signals(or_throw(signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK)));
  const Descriptor input = file_holding(filter.input);
  const Descriptor attachment = file_holding(filter.attachment);
  Outlet output;
  Outlet errors;
  const pid_t group =
      spawn_in_group({"/bin/sh", {"sh", "-c", "--", filter.command}, filter.environment},
                     {*input, *output.theirs, *errors.theirs, *attachment});

  const Deadline deadline = deadline_after(filter.seconds);
  std::optional<Filtered> result;
  while (!result) {
    std::array<pollfd, 3> files{
        {{*signals, POLLIN, 0}, {*output.ours, POLLIN, 0}, {*errors.ours, POLLIN, 0}}};
    poll(files.data(), files.size(), milliseconds_between_looks);
    signalfd_siginfo signal{};
    const bool is_stopped =
        read(*signals, &signal, sizeof signal) > 0 && signal.ssi_signo == SIGTERM;
    // Once it has ended, all that it wrote is in the pipes.
    result = ending_of(group);
    if (!output.drain(filter.most_bytes) || !errors.drain(filter.most_bytes)) {
      result = {FilterEnding::flooded};
    } else if (!result && (is_stopped || parent.has_hung_up() ||
                           std::chrono::steady_clock::now() >= deadline)) {
      result = {FilterEnding::out_of_time};
    }
  }
  kill_descendants(group);
  result->output = result->ending == FilterEnding::exited ? std::move(output.bytes) : "";
  result->messages =
      errors.bytes.substr(errors.bytes.size() - std::min(errors.bytes.size(), kept_message_bytes));
  return *std::move(result);
}

// The first message is empty, and says that nothing of the command is left.
void send_result(const Channel& parent, const Filtered& result) {
  parent.send({});
  parent.send(std::array{static_cast<uint8_t>(result.ending), static_cast<uint8_t>(result.code)});
  for (const std::string* text : {&result.output, &result.messages}) {
    parent.send({reinterpret_cast<const uint8_t*>(text->data()), text->size()});
  }
}

Filtered receive_result(const Channel& watcher, const Patience& patience) {
  const std::vector<uint8_t> head = watcher.receive(patience);
  Filtered result{static_cast<FilterEnding>(head.at(0)), head.at(1)};
  for (std::string* text : {&result.output, &result.messages}) {
    const std::vector<uint8_t> bytes = watcher.receive(patience);
    text->assign(bytes.begin(), bytes.end());
  }
  return result;
}

// If the wait is cancelled, the watcher gets the time to kill the command before it is killed
// itself.
void await_end(const Child& watcher, Deadline deadline) {
  try {
    watcher.channel().receive({deadline, current_cancellation()});
  } catch (Interruption interruption) {
    if (interruption == Interruption::cancelled) {
      kill(watcher.id(), SIGTERM);
      watcher.channel().receive({deadline_after(seconds_for_watcher)});
    }
    throw;
  }
}

}  // namespace

Filtered run_filter(const Filter& filter) try {
  Child watcher([&](const Channel& parent) {
    try {
      send_result(parent, watch_command(filter, parent));
    } catch (const std::system_error& error) {
      send_result(parent, {.ending = FilterEnding::lost,
                           .messages = strerrordesc_np(error.code().value())});
    }
  });
  try {
    await_end(watcher, deadline_after(filter.seconds + seconds_for_watcher));
    return receive_result(watcher.channel(), {deadline_after(seconds_for_watcher)});
  } catch (Interruption interruption) {
    if (interruption == Interruption::cancelled) {
      throw;
    }
    return {.ending = FilterEnding::lost, .messages = watcher.cause_of_death()};
  }
} catch (const std::system_error& error) {
  return {.ending = FilterEnding::lost, .messages = error.what()};
}

std::string signal_name(int signal) { return strsignal(signal); }

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return word + "'";
}

}  // namespace shadestep::system
