#include "compiler/rewrite/specialised_calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/drop_unused.h"
#include "compiler/rewrite/places.h"
#include "compiler/rewrite/result_structs.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// Each level of calls can double the copies, so their size and their depth are bounded.
constexpr uint32_t max_new_nodes = 1U << 21U;
constexpr uint32_t max_call_depth = 128;

bool is_passable(Type pointer) {
  return pointer.space() == AddressSpace::function || pointer.space() == AddressSpace::private_;
}

bool is_unpassable_pointer(Node argument) {
  if (!argument.type().is(TypeKind::pointer)) {
    return false;
  }
  const Node whole = argument.is(Kind::address_of) ? argument.child(0) : argument;
  return !whole.is(Kind::name) || !is_passable(argument.type());
}

bool is_module_variable(Node root) {
  return root.type().is(TypeKind::reference) && root.type().space() != AddressSpace::function;
}

bool takes_handle(Node global, HandleTest test) {
  return global.is(Kind::function) && std::ranges::any_of(Function{global}.parameters(), test);
}

// What a pointer parameter stands for in a copy.
struct Pointee {
  Node pointer;
  // For a `buffer`: the fewest bytes that a parameter on the way here declared, or 0.
  uint32_t bytes = 0;
};

class Specialiser {
 public:
  Specialiser(Rewriter& r, HandleTest is_unpassable)
      : r_(r), is_unpassable_handle_(is_unpassable), first_node_(r.store().node_count()) {}

  bool copied_any() const { return !copies_.empty(); }

  Node rewrite(Node node) {
    if (node.is(Kind::function) && only_runs_as_copies(node.as<Function>())) {
      return node;
    }
    if (node.is(Kind::name) && targets_.contains(node.symbol())) {
      r_.because("In this copy of the function, the parameter always stands for this.");
      return targets_.at(node.symbol()).pointer;
    }
    if (node.is(Kind::deref | Kind::address_of)) {
      return cancel_indirection(r_, node);
    }
    if (const auto call = node.as<BuiltinCall>(); call && !call.arguments().empty()) {
      return limit_buffer(r_.descend(call).as<BuiltinCall>(), declared_bytes(call.argument(0)));
    }
    return node.is(Kind::call) ? rewrite_call(node.as<Call>()) : r_.descend(node);
  }

 private:
  bool needs_copy(Node argument) const {
    return is_unpassable_pointer(argument) || is_unpassable_handle_(argument);
  }

  bool only_runs_as_copies(Function function) const {
    return takes_handle(function, is_unpassable_handle_) ||
           std::ranges::any_of(function.parameters(), [](Node parameter) {
             return parameter.type().is(TypeKind::pointer) && !is_passable(parameter.type());
           });
  }

  uint32_t declared_bytes(Node pointer) const {
    if (!pointer.type().is(TypeKind::pointer) || !pointer.type().element().is(TypeKind::buffer)) {
      return 0;
    }
    const auto target = targets_.find(root_name(pointer).symbol());
    return target == targets_.end() ? 0 : target->second.bytes;
  }

  uint32_t narrowed_bytes(Node argument, Node parameter) const {
    if (is_unpassable_handle_(parameter)) {
      return 0;
    }
    const Type declared = parameter.type().element();
    const bool narrows = declared.is(TypeKind::buffer) && declared.count() != 0 &&
                         declared != argument.type().element();
    const uint32_t so_far = declared_bytes(argument);
    return narrows && (so_far == 0 || declared.count() < so_far) ? declared.count() : so_far;
  }

  // A parameter may declare a buffer smaller than it is, and the copy must not see more of it.
  Node limit_buffer(BuiltinCall call, uint32_t bytes) {
    if (bytes == 0) {
      return call;
    }
    r_.because("A parameter declared this buffer's size, so only that much of it is visible.");
    if (call.builtin() == Builtin::buffer_length) {
      return r_.u32(bytes);
    }
    if (call.builtin() != Builtin::buffer_view || call.argument(1).contains(Trait::effect) ||
        !call.type().element().has(TypeTrait::has_runtime_extent)) {
      return call;
    }
    const Node offset = as_unsigned(r_, call.argument(1));
    const Node rest = r_.binary(Builtin::subtract, r_.u32(bytes), offset);
    return r_.call(Builtin::buffer_array_view, {call.argument(0), offset, rest},
                   call.template_type_name());
  }

  // The innermost member on the way to a place, or else its variable.
  std::string_view last_name(Node view) const {
    if (const auto member = view.as<MemberAccess>()) {
      return member.member().name;
    }
    return view.is(Kind::name) ? r_.name_of(view)
                               : last_name(view.child(view.is(Kind::builtin_call) ? 1 : 0));
  }

  // Tells apart the places that need different copies: everything but the indices.
  static std::string shape_of(Node view) {
    if (view.is(Kind::name)) {
      return is_module_variable(view) ? fmt::format("v{}", static_cast<uint32_t>(view.symbol()))
                                      : fmt::format("t{}", view.type().element().id());
    }
    if (const auto call = view.as<BuiltinCall>()) {
      return fmt::format("{}<{},{}>", shape_of(call.argument(0)), call.type().id(),
                         call.arguments().size());
    }
    const std::string base = shape_of(view.child(0));
    if (const auto member = view.as<MemberAccess>()) {
      return fmt::format("{}.{}", base, member.index());
    }
    return view.is(Kind::index) ? base + "[]" : base;
  }

  void append_arguments(Node pointer, std::vector<Node>& arguments) {
    if (const Node root = root_name(pointer); !is_module_variable(root)) {
      arguments.push_back(root.type().is(TypeKind::pointer) ? root : r_.address_of(root));
    }
    map_indices(r_, pointer, [&](Node index) {
      arguments.push_back(as_unsigned(r_, index));
      return index;
    });
  }

  // Adds the parameters that `append_arguments` fills, and builds the pointer again from them.
  Node append_parameters(Node pointer, std::string_view name, std::vector<Node>& parameters) {
    const auto add = [&](std::string_view role, Type type, std::string_view why) {
      const Symbol symbol = r_.fresh(fmt::format("{}_{}", name, role));
      parameters.push_back(r_.because(why, [&] {
        return r_.variable(Kind::parameter, symbol, {.type_name = r_.type_name(type)});
      }));
      return r_.name(symbol);
    };
    const auto index = [&](Node) {
      return add("index", Store::basic(TypeKind::u32),
                 "An index on the way to the place differs from call to call, so it is passed.");
    };
    const auto root = [&](Node old) {
      if (is_module_variable(old)) {
        return old;
      }
      const Type type = old.type();
      const Node whole =
          add("whole", r_.store().pointer(type.space(), type.element(), type.access()),
              "The copy cannot name the caller's variable, so it gets a pointer to all of it.");
      return type.is(TypeKind::pointer) ? whole : r_.deref(whole);
    };
    return map_indices(r_, pointer, index, root);
  }

  Symbol make_copy(Function callee, Call call, const std::vector<uint32_t>& bytes) {
    if (depth_ == max_call_depth || r_.store().node_count() - first_node_ > max_new_nodes) {
      throw Unsupported(call.span(), "pointer arguments need too many copies of functions");
    }
    std::string name(r_.name_of(callee));
    for (const Node argument : call.arguments()) {
      if (needs_copy(argument)) {
        name += fmt::format("_{}", last_name(argument));
      }
    }
    r_.because("This copy of the function names the place that its argument stood for.");
    const Function copy = r_.copy_function(callee, r_.fresh(name));
    FunctionParts parts{.attributes = copy.attributes(),
                        .return_type_name = copy.return_type_name(),
                        .return_attributes = copy.return_attributes()};
    for (size_t i = 0; i < call.arguments().size(); ++i) {
      const Node parameter = copy.parameters()[i];
      if (is_unpassable_handle_(parameter)) {
        targets_[parameter.symbol()] = {call.arguments()[i]};
      } else if (needs_copy(call.arguments()[i])) {
        targets_[parameter.symbol()] = {
            append_parameters(call.arguments()[i], r_.name_of(parameter), parts.parameters),
            bytes[i]};
      } else {
        parts.parameters.push_back(parameter);
      }
    }
    ++depth_;
    parts.body = r_.rewrite(copy.body());
    --depth_;
    return r_.declare(r_.function(copy.symbol(), parts)).symbol();
  }

  Node rewrite_call(Call original) {
    const auto call = r_.descend(original).as<Call>();
    if (std::ranges::none_of(call.arguments(), [&](Node each) { return needs_copy(each); })) {
      return call;
    }
    const auto callee = r_.program().declaration(call.symbol()).as<Function>();
    std::string key = fmt::format("{}", static_cast<uint32_t>(call.symbol()));
    std::vector<uint32_t> bytes(call.arguments().size());
    for (size_t i = 0; i < bytes.size(); ++i) {
      if (needs_copy(call.arguments()[i])) {
        bytes[i] = narrowed_bytes(original.arguments()[i], callee.parameters()[i]);
        key += fmt::format(" {}:{}:{}", i, shape_of(call.arguments()[i]), bytes[i]);
      }
    }
    if (!copies_.contains(key)) {
      const Symbol copy = make_copy(callee, call, bytes);
      copies_.emplace(key, copy);
    }
    r_.because(
        "This argument cannot be passed, so a copy of the function names it and gets its indices.");
    std::vector<Node> arguments;
    for (const Node argument : call.arguments()) {
      if (!needs_copy(argument)) {
        arguments.push_back(argument);
      } else if (!is_unpassable_handle_(argument)) {
        append_arguments(argument, arguments);
      }
    }
    return r_.call(copies_.at(key), arguments);
  }

  Rewriter& r_;
  HandleTest is_unpassable_handle_;
  uint32_t first_node_;
  uint32_t depth_ = 0;
  std::unordered_map<Symbol, Pointee> targets_;
  std::unordered_map<std::string, Symbol> copies_;
};

// A copy takes a pointer to the whole of a local variable, so it must be able to spell its type.
void name_pointed_to_structs(Rewriter& r) {
  std::vector<Type> unnamed;
  walk(r.program().root(), Kind::address_of, [&](Node node) {
    for (const Node argument : node.is(Kind::call) ? node.children() : Nodes{}) {
      if (is_unpassable_pointer(argument) && !is_module_variable(root_name(argument))) {
        const Type type = builtin_struct_in(root_name(argument).type().element());
        if (type && std::ranges::count(unnamed, type) == 0) {
          unnamed.push_back(type);
        }
      }
    }
  });
  for (const Type type : unnamed) {
    name_builtin_struct(r, type);
  }
}

}  // namespace

void specialise_calls(Rewriter& r, HandleTest is_unpassable) {
  name_pointed_to_structs(r);
  Specialiser specialiser(r, is_unpassable);
  const bool passes_handles = std::ranges::any_of(
      r.program().globals(), [&](Node global) { return takes_handle(global, is_unpassable); });
  r.apply(passes_handles ? Contents::everything() : Trait::pointer,
          [&](Node node) { return specialiser.rewrite(node); });
  if (specialiser.copied_any()) {
    drop_unused(r, r.program().entry_points().front(), Kind::function,
                "Every call of this function now goes to one of its copies.");
  }
}

}  // namespace shadestep
