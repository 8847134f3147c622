// Reading and writing whole files. Each failure names the file and the cause.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"

namespace shadestep {

// A file of more than `limit` bytes is refused unread.
Outcome<std::string> read_input_file(const std::string& path, uint64_t limit);

struct WriteOptions {
  // Permission bits, as chmod takes them. Otherwise the file keeps its own, and a new one gets the
  // usual ones. The owner can always read and write.
  std::optional<unsigned> mode = std::nullopt;
  // Turn it off for what is written on every keystroke. A crash of the program still loses nothing.
  bool wait_for_disk = true;
};

// The one way to write a file. Whoever reads the path sees the old contents or the new, whole, even
// after a crash. A symbolic link stays one, and a read-only file is refused. What cannot be
// replaced, such as a pipe or /dev/stdout, is written into.
std::optional<Failure> write_atomically(const std::string& path, std::string_view bytes,
                                        const WriteOptions& options = {});
// The same for text that the program made: over a file whose lines all end in CRLF, so do the new.
std::optional<Failure> write_text(const std::string& path, std::string_view text);
std::optional<Failure> write_standard_output(std::string_view bytes);

// Whether two paths lead to one file, pipe or device, or would once it is written.
bool is_same_file(const std::string& first, const std::string& second);

}  // namespace shadestep
