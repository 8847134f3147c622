#include "compiler/rewrite/snippets.h"

#include <fmt/format.h>

namespace shadestep {

Symbol Snippets::expose(std::string_view name, Symbol symbol) {
  std::erase_if(names_, [&](const SnippetName& known) { return known.name == name; });
  names_.push_back({name, symbol});
  return symbol;
}

Symbol Snippets::declare_private(std::string_view name, std::string_view hint, Node initializer) {
  const Symbol symbol = expose(name, r_.fresh(hint));
  r_.declare(r_.var(symbol, AddressSpace::private_, Access::read_write, {{}, {}, initializer}));
  return symbol;
}

Symbol Snippets::declare_buffer(std::string_view name, std::string_view hint, BindingPoint point,
                                AddressSpace space, Type type) {
  const Symbol symbol = expose(name, r_.fresh(hint));
  const Node place = r_.attributes({r_.attribute(AttributeKind::group, {r_.u32(point.group)}),
                                    r_.attribute(AttributeKind::binding, {r_.u32(point.binding)})});
  const Access access = space == AddressSpace::storage ? Access::read_write : Access::read;
  r_.declare(r_.var(symbol, space, access, {place, r_.type_name(type)}));
  return symbol;
}

Node Snippets::declare(std::string_view hint, std::string_view wgsl) {
  Node& declared = by_text_[std::string(wgsl)];
  if (!declared) {
    declared = r_.declare(check_snippet(r_, wgsl, r_.fresh(hint), names_));
  }
  return declared;
}

Node Snippets::polyfill(std::string_view name, Type type, std::string_view wgsl, Nodes arguments) {
  const std::string type_name = type.name();
  std::string text(wgsl);
  for (size_t at = text.find("$T"); at != std::string::npos; at = text.find("$T", at)) {
    const bool needless = type.is_scalar() && text[at + 2] == '(';
    text.replace(at, 2, needless ? "" : type_name);
  }
  const Node function =
      r_.because("This function spells out WGSL's rule, once for all its uses on this type.",
                 [&] { return declare(fmt::format("{}_{}", name, type_name), text); });
  return r_.call(function.symbol(), arguments);
}

}  // namespace shadestep
