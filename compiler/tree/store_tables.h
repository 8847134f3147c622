// What a Store holds. Only the store's own files include this.

#pragma once

#include <deque>
#include <map>
#include <memory_resource>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "compiler/tree/store.h"

namespace shadestep {

// How many types every store shares: void, the scalars, the samplers, the vectors and the matrices.
uint32_t predeclared_type_count();

// Fills in the record's traits, depth and layout from its kind and its parts.
void derive_traits_and_layout(TypeRecord& type);

// The heap, with large blocks in huge pages. Each pass strides over the whole tree, and on a large
// shader small pages would make every stride a miss in the TLB.
std::pmr::memory_resource* huge_page_heap();

struct Store::Tables {
  // What a store that continues this one starts from.
  struct Index {
    std::vector<std::string_view> names{""};
    std::vector<std::string_view> reasons{""};
    std::unordered_map<std::string_view, Reason> reason_of;
    std::map<std::tuple<uint64_t, uint32_t, uint32_t, Symbol>, Type> types;
    std::map<std::string, Type> builtin_structs;
    std::unordered_map<Type, Value> zeros;
    uint32_t type_count = predeclared_type_count();
    uint32_t node_count = 0;
  };

  Index index;
  uint64_t most_nodes = UINT32_MAX;
  std::pmr::monotonic_buffer_resource arena{size_t{32} << 10U, huge_page_heap()};
  std::deque<TypeRecord> type_records;

  template <typename T>
  const T* keep(std::span<const T> items) {
    if (items.empty()) {
      return nullptr;
    }
    T* copy = static_cast<T*>(arena.allocate(items.size_bytes(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return copy;
  }

  std::string_view keep(std::string_view text) {
    return {keep(std::span<const char>(text)), text.size()};
  }

  Value keep(const ValueRecord& record) { return Value(keep(std::span(&record, 1))); }
};

}  // namespace shadestep
