#include "renderer/editing/shader_keys.h"

#include <algorithm>

#include "renderer/frame/outline.h"

namespace shadestep {

using building::root_of;

ShaderKeys::ShaderKeys(Program before, Program after)
    : before_(std::move(before)), after_(std::move(after)) {
  for (const Function entry : before_.entry_points()) {
    entries_.push_back(reflect(before_, entry));
  }
}

NewKeys ShaderKeys::global(std::string_view name, Kind kind) const {
  const Node declaration = before_.find_global(name);
  return declaration && declaration.is(kind) ? NewKeys{new_name(declaration)} : NewKeys();
}

NewKeys ShaderKeys::variable(std::string_view path) const {
  const std::string_view root = root_of(path);
  const Node declaration = before_.find_global(root);
  if (!declaration || !declaration.is(Kind::var) ||
      !(is_host_visible(declaration.type().space()) || declaration.type().element().is_handle())) {
    return {};
  }
  return {new_name(declaration) + parts(declaration.type().element(), path.substr(root.size()))};
}

NewKeys ShaderKeys::varyings(std::string_view name, Stage stage,
                             std::vector<Varying> Interface::* side) const {
  NewKeys keys;
  for (const Interface& entry : entries_) {
    for (const Varying& varying : entry.*side) {
      if (entry.stage == stage && varying.location && !name.empty() && varying.name == name) {
        keys.insert(new_name(varying.declaration));
      }
    }
  }
  return keys;
}

NewKeys ShaderKeys::input(std::string_view name, Stage stage) const {
  return varyings(name, stage, &Interface::inputs);
}

NewKeys ShaderKeys::output(std::string_view name) const {
  return varyings(name, Stage::fragment, &Interface::outputs);
}

NewKeys ShaderKeys::argument(std::string_view function, std::string_view path) const {
  const std::string_view root = root_of(path);
  const auto declaration = before_.find_global(function).as<Function>();
  for (const Node parameter : declaration ? declaration.parameters() : std::span<const Node>()) {
    if (before_.name(parameter) == root) {
      const Type type = parameter.type();
      return {new_name(parameter) +
              parts(type.is(TypeKind::pointer) ? type.element() : type, path.substr(root.size()))};
    }
  }
  return {};
}

NewKeys ShaderKeys::in_call_of(std::string_view function, std::string_view path) const {
  const auto declaration = before_.find_global(function).as<Function>();
  const std::string_view root = root_of(path);
  // Where the shader has such a name, the generated one has underscores added.
  const std::string_view stem = root.substr(0, root.find_last_not_of('_') + 1);
  if (declaration && stem == "result") {
    return {std::string(root) + parts(declaration.type(), path.substr(root.size()))};
  }
  const size_t dot_and_axis = stem == "per_pixel" ? 3 : 1;
  const bool has_prefix = stem == "arguments" || stem == "after" || stem == "per_pixel";
  const size_t prefix = has_prefix ? std::min(root.size() + dot_and_axis, path.size()) : 0;
  NewKeys keys;
  for (const std::string& key : argument(function, path.substr(prefix))) {
    keys.insert(std::string(path.substr(0, prefix)) + key);
  }
  return keys;
}

std::string ShaderKeys::parts(Type type, std::string_view rest) const {
  std::string renamed = take_parts(type, rest);
  return renamed.append(rest);
}

bool ShaderKeys::has_parts(Type type, std::string_view rest) const {
  take_parts(type, rest);
  return rest.empty();
}

std::string ShaderKeys::take_parts(Type type, std::string_view& rest) const {
  std::string renamed;
  while (type && !rest.empty()) {
    const std::string_view part = rest.substr(0, rest.find_first_of(".[", 1));
    const std::optional<uint32_t> index = type.find_member(part.substr(1));
    if (part[0] == '[' && type.is(TypeKind::structure)) {
      type = type.members().back().type;  // `a[].b` also stands for `a.items[].b`.
      continue;
    }
    if (part[0] == '[') {
      renamed += part;
      type = type.element();
    } else if (index && !type.is_builtin_struct()) {
      renamed += "." + new_name(before_.declaration(type.symbol()).child(*index));
      type = type.part(*index);
    } else {
      break;
    }
    rest.remove_prefix(part.size());
  }
  return renamed;
}

}  // namespace shadestep
