#include "compiler/races/subject.h"

#include <unordered_map>

#include "compiler/instrument/laps.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/reflect/interface.h"
#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::races {
namespace {

// The read of workgroupUniformLoad is none: it has a barrier on either side.
Node accessed_view(Node node) {
  if (node.is(Kind::load | Kind::assign)) {
    return node.child(0).type().space() == AddressSpace::handle ? Node{} : node.child(0);
  }
  const bool accesses = calls_builtin(node, BuiltinFlag::atomic) ||
                        calls_builtin(node, Builtin::texture_load) ||
                        calls_builtin(node, Builtin::texture_store);
  return accesses ? BuiltinCall{node}.argument(0) : Node{};
}

// A buffer that is only read here may be written through another binding.
std::optional<SharedSpace> space_of(Type view) {
  if (view.is(TypeKind::texture)) {
    return view.texture_kind() == TextureKind::storage ? std::optional(SharedSpace::texture)
                                                       : std::nullopt;
  }
  if (view.space() == AddressSpace::storage || view.space() == AddressSpace::uniform) {
    return SharedSpace::buffer;
  }
  return view.space() == AddressSpace::workgroup ? std::optional(SharedSpace::workgroup)
                                                 : std::nullopt;
}

class SiteFinder {
 public:
  SiteFinder(const Program& source, RaceSubject& subject)
      : first_lowered_(source.store()->node_count()), subject_(subject) {}

  void visit(Node node) {
    if (ordered_by(node)) {
      subject_.barriers.push_back(node);
    }
    const Node view = accessed_view(node);
    if (const std::optional<SharedSpace> space = view ? space_of(view.type()) : std::nullopt) {
      const Node written = in_source(node);
      subject_.sites.push_back({node, view,
                                written.is(assignment_kinds) ? written.child(0) : written,
                                variable(root_name(view).symbol(), *space),
                                node.is(Kind::assign) || calls_builtin(node, BuiltinFlag::writes),
                                calls_builtin(node, BuiltinFlag::atomic)});
    }
  }

 private:
  Node in_source(Node node) const { return origin_before(node, first_lowered_); }

  uint32_t variable(Symbol symbol, SharedSpace space) {
    const auto [known, is_new] = numbers_.emplace(symbol, subject_.variables.size());
    if (is_new) {
      const Program& program = subject_.program;
      const Variable declaration{program.declaration(symbol)};
      subject_.variables.push_back(
          {declaration, std::string(program.name(in_source(declaration))), space,
           space == SharedSpace::workgroup ? BindingPoint{}
                                           : describe_resource(program, declaration).point});
    }
    return known->second;
  }

  uint32_t first_lowered_;
  RaceSubject& subject_;
  std::unordered_map<Symbol, uint32_t> numbers_;
};

}  // namespace

Builtin barrier_for(SharedSpace space) {
  constexpr std::array barriers{Builtin::workgroup_barrier, Builtin::storage_barrier,
                                Builtin::texture_barrier};
  return barriers.at(static_cast<size_t>(space));
}

std::optional<SharedSpace> ordered_by(Node node) {
  if (!calls_builtin(node, BuiltinFlag::barrier)) {
    return std::nullopt;
  }
  return calls_builtin(node, Builtin::storage_barrier)   ? SharedSpace::buffer
         : calls_builtin(node, Builtin::texture_barrier) ? SharedSpace::texture
                                                         : SharedSpace::workgroup;
}

bool RaceSite::is_component() const {
  return view.is(Accessor::kinds) && view.child(0).type().value_type().is(TypeKind::vector);
}

Outcome<RaceSubject> find_subject(const Program& source, const LoweringOptions& options) {
  const LapCounting counting = with_lap_counter(source);
  const Lowering lowering = lower(counting.program, {.entry = options.entry,
                                                     .overrides = options.overrides,
                                                     .until = "specialise-pointer-arguments"});
  if (lowering.failure) {
    return *lowering.failure;
  }
  const Program& program = lowering.steps.back().program;
  RaceSubject subject{program, counting.laps, lowering.stage,
                      reflect(program, program.entry_points().front()).workgroup_size};
  SiteFinder finder(source, subject);
  walk(program.root(), Kind::load | Kind::assign | Kind::builtin_call,
       [&](Node node) { finder.visit(node); });
  return subject;
}

}  // namespace shadestep::races
