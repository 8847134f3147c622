// The store's nodes, names and values. Its types are in store_types.cpp.

#include "compiler/tree/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/source/diagnostic.h"
#include "compiler/source/limits.h"
#include "compiler/system/process.h"
#include "compiler/tree/store_tables.h"

namespace shadestep {
namespace {

class HugePageHeap : public std::pmr::memory_resource {
  static constexpr size_t huge_page = size_t{2} << 20U;

  static std::align_val_t alignment_for(size_t bytes, size_t least) {
    return std::align_val_t{bytes >= huge_page ? huge_page : least};
  }
  void* do_allocate(size_t bytes, size_t alignment) override {
    void* block = operator new(bytes, alignment_for(bytes, alignment));
    if (bytes >= huge_page) {
      system::prefer_huge_pages(block, bytes, true);
    }
    return block;
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    // Or whatever comes here next would take 2 MB for each byte that it touches.
    if (bytes >= huge_page) {
      system::prefer_huge_pages(block, bytes, false);
    }
    operator delete(block, alignment_for(bytes, alignment));
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

[[noreturn]] void refuse_growth(Span span) {
  throw Unsupported(span, fmt::format("here the lowered shader grows past the limit of {} times "
                                      "its size, plus {} nodes",
                                      limits::growth, limits::added_nodes));
}

}  // namespace

std::pmr::memory_resource* huge_page_heap() {
  static auto* const heap = new HugePageHeap;  // Outlives every store, even at exit.
  return heap;
}

Store::Store() : tables_(std::make_unique<Tables>()) {}

Store::Store(std::shared_ptr<const Store> parent)
    : parent_(std::move(parent)), tables_(std::make_unique<Tables>()) {
  tables_->index = parent_->tables_->index;
  tables_->most_nodes = uint64_t{node_count()} * (1 + limits::growth) + limits::added_nodes;
}

Store::~Store() = default;

Symbol Store::symbol(std::string_view name) {
  tables_->index.names.push_back(tables_->keep(name));
  return static_cast<Symbol>(symbol_count() - 1);
}

std::string_view Store::name(Symbol symbol) const {
  return tables_->index.names[static_cast<size_t>(symbol)];
}

uint32_t Store::symbol_count() const { return static_cast<uint32_t>(tables_->index.names.size()); }

Reason Store::reason(std::string_view sentence) {
  Tables::Index& index = tables_->index;
  if (const auto known = index.reason_of.find(sentence); known != index.reason_of.end()) {
    return known->second;
  }
  const auto id = static_cast<Reason>(index.reasons.size());
  index.reason_of.emplace(index.reasons.emplace_back(tables_->keep(sentence)), id);
  return id;
}

std::string_view Store::reason(Reason reason) const {
  return tables_->index.reasons[static_cast<size_t>(reason)];
}

Value Store::boolean(bool value) { return integer(basic(TypeKind::boolean), value ? 1 : 0); }

Value Store::integer(Type type, int64_t number) {
  return tables_->keep(ValueRecord{type, static_cast<uint64_t>(number), {}});
}

Value Store::floating(Type type, double number) {
  return tables_->keep(ValueRecord{type, std::bit_cast<uint64_t>(number), {}});
}

Value Store::composite(Type type, std::span<const Value> parts) {
  const bool zero = std::ranges::all_of(parts, &Value::is_zero);
  return tables_->keep(ValueRecord{type, zero ? 0U : 1U, {tables_->keep(parts), parts.size()}});
}

Value Store::zero(Type type) {
  if (const auto known = tables_->index.zeros.find(type); known != tables_->index.zeros.end()) {
    return known->second;
  }
  std::vector<Value> parts;
  for (const Member& member : type.members()) {
    parts.push_back(zero(member.type));
  }
  if (type.element()) {
    parts.push_back(zero(type.element()));
  }
  return tables_->index.zeros[type] = composite(type, parts);
}

Node Store::add(const NodeRecord& record, std::span<const Node> children) {
  if (node_count() >= tables_->most_nodes) {
    refuse_growth(record.span);
  }
  void* place =
      tables_->arena.allocate(children.size_bytes() + sizeof(NodeRecord), alignof(NodeRecord));
  place = std::uninitialized_copy(children.begin(), children.end(), static_cast<Node*>(place));
  auto* kept = new (place) NodeRecord(record);
  kept->id = tables_->index.node_count++;
  kept->child_count = static_cast<uint32_t>(children.size());
  return Node(kept);
}

uint32_t Store::node_count() const { return tables_->index.node_count; }

}  // namespace shadestep
