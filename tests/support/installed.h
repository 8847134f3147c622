// Some tests hand our output to a program that a system may lack, and are skipped without it.

#pragma once

#include <string_view>

namespace shadestep::test {

// Whether it is missing from PATH. Never under CI, where a skipped test would go unnoticed.
bool lacks_program(std::string_view name);

}  // namespace shadestep::test
