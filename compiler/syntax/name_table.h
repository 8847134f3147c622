// Numbers the distinct words of one text, so that later phases compare and index by number.

#pragma once

#include <string_view>
#include <vector>

#include "compiler/syntax/vocabulary.h"

namespace shadestep {

class NameTable {
 public:
  NameTable();

  // The text must outlive the table.
  NameId intern(std::string_view text);
  std::string_view text(NameId name) const { return entries_[name].text; }
  const KnownWord& word(NameId name) const { return entries_[name].word; }
  // One more than the highest number. No word has the number 0.
  size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::string_view text;
    KnownWord word;
  };
  struct Slot {
    uint32_t hash = 0;
    NameId name = 0;
  };
  void grow();

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;  // Open addressing; a power of two, and at most half full.
};

}  // namespace shadestep
