// Writing tables that spreadsheets, pandas and our own reader all take as they are meant.

#pragma once

#include <span>
#include <string>
#include <utility>

namespace shadestep {

class CsvWriter {
 public:
  // A name that a spreadsheet would take for a formula, a date or a number gets a ' in front.
  CsvWriter(std::span<const std::string> names, char separator);

  // With the fewest digits that give the same 32-bit float again.
  void add(double number, bool is_float);
  void skip() { text_ += separator_; }
  // Throws a Failure once the text is longer than could be read again.
  void end_line();

  std::string finish() { return std::move(text_); }

 private:
  std::string text_;
  char separator_;
};

}  // namespace shadestep
