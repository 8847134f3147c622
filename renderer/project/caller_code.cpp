#include "renderer/project/caller_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <unordered_map>

#include "compiler/reflect/interface.h"

namespace shadestep {
namespace {

class CallerWriter {
 public:
  CallerWriter(const Program& program, Stage stage, std::string_view suffix)
      : program_(program), stage_(stage), suffix_(suffix) {
    for (const Node global : program.globals()) {
      if (global.is(Kind::var) && global.as<Variable>().attribute(AttributeKind::binding)) {
        const BindingPoint point = describe_resource(program, global.as<Variable>()).point;
        bound_.insert(point.group == 0 ? point.binding : UINT32_MAX);
      }
    }
  }

  CallerCode write(Function function) {
    std::vector<std::string> passed;
    for (const Node parameter : function.parameters()) {
      passed.push_back(pass(program_.name(parameter), parameter.type()));
    }
    std::string call = fmt::format("{}({})", program_.name(function), fmt::join(passed, ", "));
    FunctionCaller names{.entry = fresh(fmt::format("call_{}", program_.name(function)))};
    if (!given_.empty()) {
      names.arguments = arguments_;
      bind(given_space(), arguments_, structure("Arguments", given_));
    }
    if (!sloped_.empty()) {
      const std::string slopes = structure("Slopes", sloped_);
      bind(given_space(), names.zeroed.emplace_back(per_pixel_),
           structure("PerPixel", fmt::format("  x: {0},\n  y: {0},\n", slopes)));
    }
    if (function.return_type_name()) {
      const std::string result = names.zeroed.emplace_back(fresh("result"));
      bind("<storage, read_write>", result, stored(function.type()).name);
      call = fmt::format("{} = {}", result, converted(stored(function.type()).store, call));
    }
    if (!pointed_.empty()) {
      bind("<storage, read_write>", names.zeroed.emplace_back(after_),
           structure("After", pointed_));
    }
    const std::string body = fmt::format("{}  {};\n{}", before_call_, call, after_call_);
    if (stage_ == Stage::compute) {
      module_ +=
          fmt::format("\n@compute @workgroup_size(1)\nfn {}() {{\n{}}}\n", names.entry, body);
    } else {
      names.vertex = fresh(names.entry + "_vertex");
      module_ += fmt::format(R"(
@vertex
fn {}(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {{
  return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[corner], 0, 1);
}}

@fragment
fn {}(@builtin(position) {}: vec4f) -> @location(0) vec4f {{
{}  return vec4f(1);
}}
)",
                             names.vertex, names.entry, pixel_, body);
    }
    return {module_, names};
  }

 private:
  // A type as a buffer can hold it, with a u32 for each bool, and the functions there and back.
  struct Stored {
    std::string name;
    std::string load;
    std::string store;
  };

  static std::string converted(const std::string& function, const std::string& value) {
    return function.empty() ? value : fmt::format("{}({})", function, value);
  }

  // The pixel's neighbours are helper invocations, which Mesa 22 gives zeros from storage.
  std::string_view given_space() const {
    return stage_ == Stage::fragment ? "<uniform>" : "<storage>";
  }

  std::string fresh(std::string name) {
    while (program_.find_global(name) || !made_.insert(name).second) {
      name += '_';
    }
    return name;
  }

  std::string structure(const std::string& wanted, std::string_view members) {
    std::string name = fresh(wanted);
    module_ += fmt::format("struct {} {{\n{}}}\n", name, members);
    return name;
  }

  void bind(std::string_view space, std::string_view name, std::string_view type) {
    uint32_t binding = 0;
    while (!bound_.insert(binding).second) {
      ++binding;
    }
    module_ += fmt::format("@group(0) @binding({}) var{} {}: {};\n", binding, space, name, type);
  }

  Stored stored(Type type) {
    if (type.has(TypeTrait::host_shareable)) {
      return {type.name()};
    }
    if (type.is_scalar() || type.is(TypeKind::vector)) {
      const std::string words = type.is_scalar() ? "u32" : fmt::format("vec{}u", type.count());
      return {words, type.name(), words};
    }
    if (!stored_.contains(type)) {
      stored_.emplace(type, mirror(type));
    }
    return stored_.at(type);
  }

  // Of an array or a struct.
  Stored mirror(Type type) {
    std::string members;
    std::string loads;
    std::string stores;
    const auto copy = [&](std::string_view loop, const std::string& part, const Stored& kept) {
      loads +=
          fmt::format("  {}{{ made{} = {}; }}\n", loop, part, converted(kept.load, "given" + part));
      stores += fmt::format("  {}{{ made{} = {}; }}\n", loop, part,
                            converted(kept.store, "given" + part));
    };
    std::string name;
    if (type.is(TypeKind::array)) {
      const Stored element = stored(type.element());
      copy(fmt::format("for (var i = 0; i < {}; i++) ", type.count()), "[i]", element);
      name = fmt::format("array<{}, {}>", element.name, type.count());
    } else {
      for (const Member& member : type.members()) {
        const Stored kept = stored(member.type);
        copy("", fmt::format(".{}", member.name), kept);
        members += fmt::format("  {}: {},\n", member.name, kept.name);
      }
      name = structure("Stored" + type.name(), members);
    }
    const auto convert = [&](const char* wanted, std::string_view from, std::string_view to,
                             std::string_view body) {
      std::string function = fresh(wanted);
      module_ +=
          fmt::format("fn {0}(given: {1}) -> {2} {{\n  var made: {2};\n{3}  return made;\n}}\n",
                      function, from, to, body);
      return function;
    };
    return {name, convert("from_buffer", name, type.name(), loads),
            convert("to_buffer", type.name(), name, stores)};
  }

  std::string value_of(std::string_view name, Type type) {
    const Stored kept = stored(type);
    given_ += fmt::format("  {}: {},\n", name, kept.name);
    return converted(kept.load, fmt::format("{}.{}", arguments_, name));
  }

  // The expression for one argument.
  std::string pass(std::string_view name, Type type) {
    if (type.is(TypeKind::pointer)) {
      return "&" + variable_for(name, type);
    }
    if (type.is_handle()) {
      std::string variable = fresh(fmt::format("{}{}", name, suffix_));
      bind("", variable, type.name());
      return variable;
    }
    std::string value = value_of(name, type);
    if (stage_ == Stage::fragment && type.scalar().is(TypeKind::f32) &&
        (type.is_scalar() || type.is(TypeKind::vector))) {
      sloped_ += fmt::format("  {}: {},\n", name, type.name());
      value += fmt::format(" + floor({0}.x) * {1}.x.{2} + floor({0}.y) * {1}.y.{2}", pixel_,
                           per_pixel_, name);
    }
    return value;
  }

  std::string variable_for(std::string_view name, Type pointer) {
    const Type type = pointer.element();
    const AddressSpace space = pointer.space();
    if (space == AddressSpace::storage || space == AddressSpace::uniform) {
      std::string variable = fresh(fmt::format("{}{}", name, suffix_));
      bind(fmt::format("<{}{}>", spelling(space),
                       pointer.access() == Access::read_write ? ", read_write" : ""),
           variable, type.name());
      return variable;
    }
    std::string variable = fresh(fmt::format("{}_value", name));
    if (space == AddressSpace::function) {
      before_call_ += fmt::format("  var {}: {};\n", variable, type.name());
    } else {
      module_ += fmt::format("var<{}> {}: {};\n", spelling(space), variable, type.name());
    }
    // What cannot be copied, such as an atomic, starts at zero.
    if (type.has(TypeTrait::constructible)) {
      before_call_ += fmt::format("  {} = {};\n", variable, value_of(name, type));
      pointed_ += fmt::format("  {}: {},\n", name, stored(type).name);
      after_call_ +=
          fmt::format("  {}.{} = {};\n", after_, name, converted(stored(type).store, variable));
    }
    return variable;
  }

  const Program& program_;
  Stage stage_;
  std::string_view suffix_;
  std::set<uint32_t> bound_;  // In group 0.
  std::set<std::string> made_;
  std::string arguments_ = fresh("arguments");
  std::string after_ = fresh("after");
  std::string per_pixel_ = fresh("per_pixel");
  std::string pixel_ = fresh("pixel");
  std::unordered_map<Type, Stored> stored_;
  std::string module_;
  // The members of the structs of `arguments_`, `per_pixel_` and `after_`.
  std::string given_;
  std::string sloped_;
  std::string pointed_;
  std::string before_call_;
  std::string after_call_;
};

}  // namespace

CallerCode write_caller(const Program& program, Function function, Stage stage,
                        std::string_view suffix) {
  return CallerWriter(program, stage, suffix).write(function);
}

}  // namespace shadestep
