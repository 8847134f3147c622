// The flags that ask where a texel or a buffer's element comes from.

#pragma once

#include "app/flags/arguments.h"
#include "renderer/history/history.h"

namespace shadestep {

constexpr Flag element_flag() {
  return {"--element", "NAME[I].MEMBER",
          "Trace the invocation that last wrote this part of a buffer"};
}
constexpr Flag history_flag() {
  return {"--history", "", "List each call that touched the pixel or element, in place of a trace"};
}
// Those two, and the ones that say which texture a pixel is of.
std::vector<Flag> history_flags();

// None where the flags mean an invocation of the selected call. `pixel` is that of --pixel. Throws
// a Failure.
std::optional<history::Query> read_query(const Arguments& arguments, const Project& project,
                                         std::optional<trace::Invocation> pixel);

}  // namespace shadestep
