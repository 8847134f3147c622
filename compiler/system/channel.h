// Whole messages between two processes, and the ways in which waiting for one can end.

#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace shadestep::system {

// An open file, socket or event.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int operator*() const { return number_; }

 private:
  int number_;
};

// Lets one thread end another's wait. A request holds until `reset`.
class Cancellation {
 public:
  Cancellation();

  void request() const;
  void reset() const;

 private:
  friend class Channel;
  Descriptor event_;
};

// Thrown when a message does not get through.
enum class Interruption : uint8_t { closed, timed_out, cancelled };

using Deadline = std::chrono::steady_clock::time_point;
Deadline deadline_after(double seconds);

// How long to wait for the other side.
struct Patience {
  Deadline deadline = Deadline::max();
  const Cancellation* cancellation = nullptr;
};

class Channel {
 public:
  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  void send(std::span<const uint8_t> message, const Patience& patience = {}) const;
  std::vector<uint8_t> receive(const Patience& patience = {}) const;
  bool has_hung_up() const;
  void wait_until_hung_up() const;

 private:
  void wait_for(short event, const Patience& patience) const;
  void send_all(std::span<const std::byte> bytes, const Patience& patience) const;
  void receive_all(std::span<std::byte> bytes, const Patience& patience) const;

  Descriptor socket_;
};

}  // namespace shadestep::system
