#include "compiler/system/channel.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace shadestep::system {
namespace {

// How many bytes a call of `send` or `recv` moved.
size_t bytes_moved(ssize_t result) {
  if (result == 0 || (result < 0 && errno != EAGAIN && errno != EINTR)) {
    throw Interruption::closed;
  }
  return std::max<ssize_t>(result, 0);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

Cancellation::Cancellation() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void Cancellation::request() const { eventfd_write(*event_, 1); }

void Cancellation::reset() const {
  eventfd_t count = 0;
  eventfd_read(*event_, &count);
}

Deadline deadline_after(double seconds) {
  // Longer than anyone waits, and short enough for the clock.
  constexpr double longest_seconds = 1e9;
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<std::chrono::nanoseconds>(
             std::chrono::duration<double>(std::min(seconds, longest_seconds)));
}

void Channel::send(std::span<const uint8_t> message, const Patience& patience) const {
  const uint64_t size = message.size();
  send_all(std::as_bytes(std::span(&size, 1)), patience);
  send_all(std::as_bytes(message), patience);
}

std::vector<uint8_t> Channel::receive(const Patience& patience) const {
  uint64_t size = 0;
  receive_all(std::as_writable_bytes(std::span(&size, 1)), patience);
  std::vector<uint8_t> message(size);
  receive_all(std::as_writable_bytes(std::span(message)), patience);
  return message;
}

bool Channel::has_hung_up() const {
  pollfd file{*socket_, POLLRDHUP, 0};
  return poll(&file, 1, 0) > 0;
}

void Channel::wait_until_hung_up() const { wait_for(POLLRDHUP, {}); }

void Channel::wait_for(short event, const Patience& patience) const {
  using std::chrono::milliseconds;
  const int cancel = patience.cancellation != nullptr ? *patience.cancellation->event_ : -1;
  while (true) {
    const int64_t left =
        std::chrono::ceil<milliseconds>(patience.deadline - std::chrono::steady_clock::now())
            .count();
    std::array<pollfd, 2> files{{{*socket_, event, 0}, {cancel, POLLIN, 0}}};
    poll(files.data(), files.size(), static_cast<int>(std::clamp<int64_t>(left, 0, INT_MAX)));
    if (files[1].revents != 0) {
      throw Interruption::cancelled;
    }
    if (files[0].revents != 0) {
      return;
    }
    if (left <= 0) {
      throw Interruption::timed_out;
    }
  }
}

void Channel::send_all(std::span<const std::byte> bytes, const Patience& patience) const {
  while (!bytes.empty()) {
    wait_for(POLLOUT, patience);
    bytes = bytes.subspan(
        bytes_moved(::send(*socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL)));
  }
}

void Channel::receive_all(std::span<std::byte> bytes, const Patience& patience) const {
  while (!bytes.empty()) {
    wait_for(POLLIN, patience);
    bytes = bytes.subspan(bytes_moved(recv(*socket_, bytes.data(), bytes.size(), MSG_DONTWAIT)));
  }
}

}  // namespace shadestep::system
