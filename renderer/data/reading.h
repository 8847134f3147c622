// What the readers share. Inside them, a mistake in the file is thrown as a Failure with its cause.

#pragma once

#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "renderer/data/number_table.h"

namespace shadestep::reading {

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw Failure(FailureKind::usage, fmt::format(cause, std::forward<Arguments>(arguments)...));
}
Failure in_file(std::string_view file_name, const Failure& cause);

// Runs a library's reader where a damaged file cannot crash the program.
std::string isolated(const std::function<std::string()>& work);

std::string_view without_ends(std::string_view text, std::string_view ends = " \t");
std::string_view take_line(std::string_view& text);
// A comment's # has a space after it, unlike a spreadsheet's #N/A.
std::string_view without_comment(std::string_view line);
// Also as programs write it: `0xFF`, `1.5f`, `2u`, `NaN`, `-Infinity`, `true`.
std::optional<double> number_in_text(std::string_view word);

// Cells that are parted by commas, semicolons, tabs or spaces.
NumberTable read_cells(std::string_view text);
// JSON, and literals of JavaScript, Python, C, Rust, GLSL and WGSL.
NumberTable read_literal(std::string_view text);

}  // namespace shadestep::reading
