// Layouts as tables of plain text.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/catalogue.h"
#include "compiler/target/options.h"

namespace shadestep {

// Columns of plain text, for a terminal or the clipboard.
using TextTable = std::vector<std::vector<std::string>>;

// `sides` has `<` or `>` for each column.
std::string tabulate(const TextTable& table, std::string_view sides);

// The pass that added this member to the push-constant block. Empty if none did.
std::string_view pass_that_added(const LayoutSubject& subject, std::string_view member,
                                 const HostFacts& facts);

// `48 bytes, aligned to 16, 20 of padding`.
std::string size_summary(Type type, const ByteMap& map, uint32_t runtime_length);

std::string layout_text(const LayoutSubject& subject, const ByteMapOptions& options,
                        const HostFacts& facts = {});
std::string comparison_text(const LayoutSubject& subject);

}  // namespace shadestep
