#include "compiler/rewrite/array_length.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/layout.h"
#include "compiler/rewrite/structs.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// The variable that an `arrayLength` asks about. None for any other node.
Symbol measured_by(Node node) {
  const auto call = node.as<BuiltinCall>();
  return call && call.builtin() == Builtin::array_length ? root_name(call.argument(0)).symbol()
                                                         : Symbol::none;
}

Node length_from_size(Rewriter& r, Type buffer, Node size) {
  const auto [array, offset] = find_runtime_array(buffer);
  if (offset != 0) {
    size = r.binary(Builtin::subtract, size, r.u32(static_cast<uint32_t>(offset)));
  }
  return r.binary(Builtin::divide, size, r.u32(static_cast<uint32_t>(array.stride())));
}

}  // namespace

std::vector<Variable> measured_buffers(const Program& program) {
  std::unordered_set<Symbol> measured;
  walk(program.root(), Trait::array_length, [&](Node node) { measured.insert(measured_by(node)); });
  std::vector<Variable> buffers = variables_in(program, AddressSpace::storage);
  std::erase_if(buffers, [&](Variable buffer) { return !measured.contains(buffer.symbol()); });
  return buffers;
}

void replace_array_lengths(Rewriter& r, std::string_view reason,
                           const std::function<Node(Variable)>& size_of) {
  std::vector<std::pair<Symbol, Symbol>> in_scope;  // A buffer, and the `let` with its length.
  r.apply(Trait::array_length, [&](Node node) {
    const Symbol buffer = measured_by(node);
    if (buffer == Symbol::none) {
      const size_t outside = in_scope.size();
      const Node result = r.descend(node);
      if (node.is(Kind::block)) {
        in_scope.resize(outside);
      }
      return result;
    }
    r.because("The length is worked out above, once for all its uses in this scope.");
    const auto known = std::ranges::find(in_scope, buffer, &std::pair<Symbol, Symbol>::first);
    if (known != in_scope.end()) {
      return r.name(known->second);
    }
    const Variable variable{r.declaration(buffer)};
    const Node length = r.because(reason, [&] {
      return r.hoist(fmt::format("{}_length", r.name_of(variable)),
                     length_from_size(r, variable.store_type(), size_of(variable)));
    });
    in_scope.emplace_back(buffer, length.symbol());
    return r.name(length);
  });
}

}  // namespace shadestep
