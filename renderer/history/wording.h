// A history in words, for the command and the window alike.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer/history/history.h"

namespace shadestep::history {

std::string_view touch_name(TouchKind kind);
// `failed the depth test`.
std::string_view fate_name(Fate fate);

// `picture at 3, 4`, or `particles[17].velocity`.
std::string address_text(const Frame& frame, const ResourceAddress& address);
// The numbers of each sample of a texel, or of each member of an element.
std::vector<std::vector<double>> numbers_of(const Frame& frame, const ResourceAddress& address,
                                            const ResourceContents& seen);
// `(1, 0.5, 0, 1)`, with samples apart only where they differ.
std::string value_text(const Frame& frame, const ResourceAddress& address,
                       const ResourceContents& seen);

// `call 2 (light)`, with its frame if that is an earlier one.
std::string call_text(const History& history, const CallTouch& touch);
// `call 3 (blit) copies albedo at 3, 4`.
std::string touch_text(const History& history, const CallTouch& touch);
// `(0, 0, 0, 1) -> (1, 0, 0, 1)`.
std::string change_text(const CallTouch& touch);
// `primitive 1 of instance 2`.
std::string primitive_text(const CallTouch& touch, const Fragment& fragment);
// `primitive 1 at depth 0.5, colour (1, 0, 0, 1)`.
std::string fragment_text(const CallTouch& touch, const Fragment& fragment);
// `failed the depth test: 0.5 is not less than 0.25`.
std::string fate_text(const CallTouch& touch, const Fragment& fragment);
// `invocation 3, 0, 0 at line 12`.
std::string storer_text(const Storer& storer);
// Why a pick has no recording.
std::string unrecorded_text(const trace::Trace& trace);
// What else the reader has to know of a touch. Often empty.
std::string caveat_text(const CallTouch& touch);
// One sentence on where the value comes from.
std::string writer_text(const History& history);

}  // namespace shadestep::history
