// Functions, and the statements that run straight through. control_flow.cpp has the others.

#include "compiler/spirv/statements.h"

#include "compiler/source/limits.h"
#include "compiler/spirv/arithmetic.h"
#include "compiler/tree/walk.h"

namespace shadestep::spirv {
namespace {

Type void_type() { return Store::basic(TypeKind::void_); }

}  // namespace

Id LineNumbers::file(std::string_view name) {
  Id& id = files_[name];
  if (id == 0) {
    const OriginScope none(code_.assembly(), {});
    id = code_.assembly().new_id();
    code_.assembly().add(Section::files, spv::OpString, {id}, string_words(name));
  }
  return id;
}

void LineNumbers::mark(Node statement) {
  if (source_ == nullptr || statement.span().empty()) {
    return;
  }
  const uint32_t offset = statement.span().begin;
  if (!line_.contains(offset)) {
    const Place place = source_->place(offset);
    line_ = source_->line_at(offset);
    operands_ = {file(place.file), place.line, place.column};
  } else if (block_ == code_.block()) {
    return;
  }
  block_ = code_.block();
  code_.effect(spv::OpLine, std::span<const uint32_t>(operands_));
}

Statements::Statements(Code& code, const Program& program, Variables& variables,
                       const SpirvOptions& options)
    : code_(code),
      program_(program),
      variables_(variables),
      options_(options),
      expressions_(code, program, variables),
      lines_(code, options.source),
      indexed_at_run_time_(program.store()->symbol_count()) {
  for_each<Index>(program.root(), [&](Index index) {
    Node root = needs_memory(index) ? index.base() : Node{};
    while (root && root.is(Kind::index | Kind::member)) {
      root = root.child(0);
    }
    if (root && root.is(Kind::name)) {
      indexed_at_run_time_[static_cast<size_t>(root.symbol())] = true;
    }
  });
}

void Statements::write_function(Function function) {
  if (function.parameters().size() > limits::parameters) {
    throw Unsupported(
        function.span(),
        "lowering gives this function more than the 255 parameters that SPIR-V allows");
  }
  Types& types = code_.types();
  std::vector<Id> parameter_types;
  for (const Node parameter : function.parameters()) {
    const Id type = types.of(parameter.type());
    parameter_types.push_back(parameter.type().is_handle()
                                  ? types.pointer(spv::StorageClassUniformConstant, type)
                                  : type);
  }
  const Id id = code_.assembly().new_id();
  const std::vector<Id> ids = code_.begin_function(id, types.of(function.type()), parameter_types);
  for (size_t i = 0; i < ids.size(); ++i) {
    const Node parameter = function.parameters()[i];
    const OriginScope scope(code_.assembly(), parameter);
    const Type type = parameter.type();
    if (type.is(TypeKind::pointer) || type.is_handle()) {
      variables_[parameter.symbol()] = {ids[i], true,
                                        type.is_handle() ? AddressSpace::handle : type.space()};
      code_.assembly().name(ids[i], program_.name(parameter));
    } else {
      bind_value(parameter, {ids[i], type}, ids[i]);
    }
  }
  write_body(function, id);
}

void Statements::write_entry_point(Function entry) {
  EntryPoint entry_point(code_, program_, entry);
  entry_point_ = &entry_point;
  const Id id = code_.assembly().new_id();
  code_.begin_function(id, code_.types().of(void_type()), {});
  // Our own runs draw from instance 0 there, and so need no device that can tell the first.
  const bool will_run = options_.guards || options_.runs_unguarded;
  if (variables_.target() == Target::glsl && !will_run) {
    entry_point.count_instances_from_zero();
  }
  const std::vector<Operand> values = entry_point.read_parameters();
  for (size_t i = 0; i < values.size(); ++i) {
    const OriginScope scope(code_.assembly(), entry.parameters()[i]);
    bind_value(entry.parameters()[i], values[i], id);
  }
  const bool is_for_vulkan =
      will_run || variables_.target() == Target::vulkan || variables_.target() == Target::glsl;
  if (is_for_vulkan && entry.stage() == Stage::vertex) {
    entry_point.write_point_size();
  }
  write_body(entry, id);
  entry_point.declare(id);
  entry_point_ = nullptr;
  write_discard_function();
}

void Statements::write_body(Function function, Id id) {
  returns_value_ = entry_point_ == nullptr && !function.type().is(TypeKind::void_);
  variables_[function.symbol()].id = id;
  code_.assembly().name(id, program_.name(function));
  write(function.body().children());
  if (code_.block() != 0) {
    code_.end_block(returns_value_ ? spv::OpUnreachable : spv::OpReturn);
  }
  code_.end_function();
}

// A value gets the declaration's name only if it was computed for it: `let b = a;` renames nothing.
void Statements::bind_value(Node declaration, const Operand& value, Id first_new_id) {
  BoundSymbol binding = {.id = value.id};
  if (indexed_at_run_time_[static_cast<size_t>(declaration.symbol())]) {
    binding = {.id = spill(code_, value).variable, .in_memory = true};
  }
  if (binding.in_memory || (value.id >= first_new_id && !value.constant)) {
    code_.assembly().name(binding.id, program_.name(declaration));
  }
  variables_[declaration.symbol()] = binding;
}

void Statements::write(std::span<const Node> statements) {
  for (const Node statement : statements) {
    write(statement);
  }
}

void Statements::write(Node statement) {
  const Contents without_code = Kind::const_ | Kind::const_assert | Kind::diagnostic;
  if (!statement || code_.block() == 0 || statement.is(without_code)) {
    return;
  }
  if (statement.is(Kind::block)) {
    write(statement.children());
    return;
  }
  const OriginScope scope(code_.assembly(), statement);
  lines_.mark(statement);
  switch (statement.kind()) {
    case Kind::let:
      write_let(Variable{statement});
      break;
    case Kind::var:
      write_var(Variable{statement});
      break;
    case Kind::assign:
      write_assignment(expressions_.place(Assign{statement}.target()), Assign{statement}.source());
      break;
    case Kind::compound_assign:
    case Kind::increment:
      write_update(statement);
      break;
    case Kind::phony:
    case Kind::call_statement:
      write_phony(statement.child(0));
      break;
    case Kind::if_:
      write_if(If{statement});
      break;
    case Kind::switch_:
      write_switch(Switch{statement});
      break;
    case Kind::break_:
      jump(*break_target_);
      break;
    case Kind::continue_:
      jump(*continue_target_);
      break;
    case Kind::return_:
      write_return(Return{statement}.result());
      break;
    case Kind::discard:
      write_discard();
      break;
    default:
      write_loop(Loop{statement});
  }
}

void Statements::write_let(Variable let) {
  const Node initializer = let.initializer();
  const bool indexed = indexed_at_run_time_[static_cast<size_t>(let.symbol())];
  if (let.type().is_handle()) {
    variables_[let.symbol()] = {expressions_.place(initializer).variable, true,
                                AddressSpace::handle};
  } else if (indexed) {
    write_var(let);
  } else {
    const Id first_new_id = code_.assembly().bound();
    bind_value(let, expressions_.value(initializer), first_new_id);
  }
}

// The variable lasts as long as its function, so in a loop it is zeroed on each iteration.
void Statements::write_var(Variable var) {
  const Type type = var.store_type();
  const Address place = {.variable = code_.local_variable(type), .type = type};
  code_.assembly().name(place.variable, program_.name(var));
  if (var.initializer()) {
    write_assignment(place, var.initializer());
  } else {
    store(code_, place, {code_.constants().zero(type), type});
  }
  variables_[var.symbol()] = {.id = place.variable, .in_memory = true};
}

void Statements::write_assignment(const Address& target, Node source) {
  if (source.is(Kind::load) && is_aggregate(source.type())) {
    copy(code_, target, expressions_.place(source.child(0)));
  } else {
    store(code_, target, expressions_.value(source));
  }
}

// `a += b` and `a++`. The old value is read before `b` is evaluated.
void Statements::write_update(Node statement) {
  const Address target = expressions_.place(statement.child(0));
  const Operand old = load(code_, target);
  const auto compound = statement.as<CompoundAssign>();
  const Operand change = compound ? expressions_.value(compound.source())
                                  : Operand{code_.number(old.type, 1), old.type};
  const Builtin op = compound ? compound.op() : Increment{statement}.op();
  store(code_, target, write_binary(code_, op, old.type, old, change));
}

void Statements::write_phony(Node expression) {
  if (expression.is(Kind::load)) {
    expression = expression.child(0);
  }
  if (expression.type().is_memory_view() || expression.type().is_handle()) {
    expressions_.place(expression);
  } else if (!expression.value()) {
    expressions_.value(expression);
  }
}

void Statements::write_return(Node result) {
  if (returns_value_) {
    code_.end_block(spv::OpReturnValue, {expressions_.value(result).id});
    return;
  }
  if (result) {
    entry_point_->write_result(expressions_.value(result));
  }
  code_.end_block(spv::OpReturn);
}

// A kill ends its block. SPIR-V forbids that in a continuing block, and the text languages want a
// `return` in a function with a result, so there the kill is a call.
void Statements::write_discard() {
  if (options_.discard == DiscardMode::demote) {
    code_.assembly().require(spv::CapabilityDemoteToHelperInvocationEXT);
    code_.assembly().require_extension("SPV_EXT_demote_to_helper_invocation");
    code_.effect(spv::OpDemoteToHelperInvocationEXT);
  } else if (in_continuing_ || returns_value_) {
    if (discard_function_ == 0) {
      discard_function_ = code_.assembly().new_id();
    }
    code_.op(spv::OpFunctionCall, void_type(), {discard_function_});
  } else {
    code_.end_block(spv::OpKill);
  }
}

void Statements::write_discard_function() {
  if (discard_function_ != 0) {
    const OriginScope none(code_.assembly(), {});
    code_.assembly().name(discard_function_, "kill_invocation");
    code_.begin_function(discard_function_, code_.types().of(void_type()), {});
    code_.end_block(spv::OpKill);
    code_.end_function();
  }
}

}  // namespace shadestep::spirv
