// Another project's program, which cannot outlive this process and leaves nothing behind.
//
// A small process stands between the two. When this one lets go, or dies in any way, that one kills
// the program with all that it has started, and removes its folder.

#pragma once

#include <string>
#include <string_view>

#include "compiler/system/child.h"

namespace shadestep::system {

class TetheredProgram {
 public:
  // The program reads from descriptor 3 and writes to 4. `folder` exists, and is now this object's
  // to remove. Throws std::system_error.
  TetheredProgram(const Launch& launch, std::string folder);
  TetheredProgram(const TetheredProgram&) = delete;
  TetheredProgram& operator=(const TetheredProgram&) = delete;
  ~TetheredProgram() { end(); }

  // It goes out during `receive`.
  void send(std::string_view bytes) { unsent_ += bytes; }
  // Appends what has arrived, if anything does in that time. False once the program has hung up.
  bool receive(std::string& bytes, int milliseconds);
  // The end of what it has printed.
  const std::string& last_output() const { return output_tail_; }

 private:
  void read_output();
  void end();

  std::string folder_;
  Descriptor socket_;
  Descriptor output_;
  Descriptor tether_;
  int keeper_ = 0;
  std::string unsent_;
  size_t sent_ = 0;
  std::string output_tail_;
};

// Makes one in `parent` that only the user can enter. Throws std::system_error.
std::string make_private_folder(const std::string& parent);
bool is_executable(const std::string& path);

}  // namespace shadestep::system
