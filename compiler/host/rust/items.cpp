#include "compiler/host/rust/items.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "compiler/host/rust/known_types.h"

namespace shadestep::rust {

Items::Items(Scanner& scanner) : s_(scanner) {
  while (!s_.done()) {
    read_scope(0);
  }
}

size_t Items::add_scope(Scope scope) {
  scope.is_in_macro |= scopes_[scope.parent].is_in_macro;
  scopes_.push_back(std::move(scope));
  return scopes_.size() - 1;
}

// A macro's items belong to the scope around it.
void Items::add(Item item) {
  const Scope& scope = scopes_[item.scope];
  const bool escapes = scope.is_in_macro && !scope.is_module;
  scopes_[escapes ? module_around(item.scope) : item.scope].names.emplace(item.name, items_.size());
  items_.push_back(std::move(item));
}

void Items::read_scope(size_t scope) {
  const Scanner::Nested nested(s_);
  while (!s_.done() && !s_.take("}")) {
    const size_t attributes = s_.position();
    bool is_for_tests = false;
    for (; s_.take("#"); s_.skip()) {
      is_for_tests |= s_.peek(1) == "cfg" && s_.peek(3) == "test" && s_.peek(4) == ")";
    }
    if (s_.take("pub") && s_.peek() == "(") {
      s_.skip();
    }
    if (is_for_tests || s_.peek() == "macro_rules") {
      while (!s_.done() && !is_any(s_.peek(), {"{", ";", "}"})) {
        s_.skip();
      }
      if (s_.peek() == "{") {
        s_.skip();
      }
    } else if (s_.peek() != "}") {
      read_item(scope, attributes);
    }
  }
}

void Items::read_item(size_t scope, size_t attributes) {
  using enum Item::Kind;
  static const std::map<std::string_view, Item::Kind> keywords{
      {"struct", structure}, {"enum", enumeration}, {"type", alias},
      {"const", constant},   {"mod", module},       {"union", other}};
  const std::string_view word = s_.next();
  if (word == "{" || (word == "!" && s_.take("{"))) {
    read_scope(add_scope({scope, std::exchange(function_, ""), false, word == "!"}));
  } else if (word == "use" || (word == "extern" && s_.take("crate"))) {
    read_import(scope, {});
  } else if (word == "fn") {
    function_ = s_.peek();
  } else if (keywords.contains(word) && s_.at_name() && (word != "const" || s_.peek(1) == ":")) {
    Item item{keywords.at(word), s_.name(), scope, attributes, s_.position()};
    const bool has_body = item.kind == module && s_.take("{");
    item.kind = item.kind == module && !has_body ? other : item.kind;
    item.inner_scope = has_body ? add_scope({scope, item.name}) : 0;
    add(item);
    if (has_body) {
      read_scope(item.inner_scope);
    }
  }
}

void Items::read_import(size_t scope, ItemPath prefix) {
  const Scanner::Nested nested(s_);
  for (s_.take("::"); s_.at_name() && s_.peek() != "as"; s_.take("::")) {
    prefix.push_back(s_.name());
  }
  if (s_.take("{")) {
    do {
      read_import(scope, s_.peek() == "}" ? ItemPath() : prefix);
    } while (s_.take(","));
    s_.take("}");
  } else if (prefix.empty()) {
    return;
  } else if (s_.take("*")) {
    scopes_[scope].globs.push_back(std::move(prefix));
  } else {
    if (prefix.size() > 1 && prefix.back() == "self") {
      prefix.pop_back();
    }
    std::string name = s_.take("as") ? std::string(s_.next()) : prefix.back();
    add({.kind = Item::Kind::import, .name = std::move(name), .scope = scope, .imported = prefix});
  }
}

size_t Items::module_around(size_t scope) const {
  return scopes_[scope].is_module ? scope : module_around(scopes_[scope].parent);
}

std::string Items::prefix_of(size_t scope) const {
  const Scope& here = scopes_[scope];
  return scope == 0 ? "" : prefix_of(here.parent) + (here.name.empty() ? "" : here.name + "::");
}

// Among the items and imports of one scope, and those of the file's modules that it imports whole.
std::optional<Resolved> Items::find(size_t scope, const std::string& name) const {
  const Scanner::Nested nested(s_);
  if (std::ranges::count(searching_, std::pair(scope, name)) != 0) {
    return std::nullopt;
  }
  searching_.emplace_back(scope, name);
  const std::shared_ptr<void> leave(nullptr, [this](void*) { searching_.pop_back(); });
  std::optional<Resolved> found;
  const auto consider = [&](Resolved meaning) {
    if (found && (found->item != meaning.item || found->outside != meaning.outside)) {
      s_.fail(fmt::format("'{}', which is declared twice", name));
    }
    found = std::move(meaning);
  };
  for (auto [at, end] = scopes_[scope].names.equal_range(name); at != end; ++at) {
    const Item& item = items_[at->second];
    consider(item.kind == Item::Kind::import ? resolve(item.scope, item.imported)
                                             : Resolved{&item});
  }
  if (found) {
    return found;
  }
  for (const ItemPath& glob : scopes_[scope].globs) {
    const Item* from = is_any(glob.back(), {"super", "self", "crate"}) ||
                               std::ranges::count(items_, glob.back(), &Item::name) != 0
                           ? resolve(scope, glob).item
                           : nullptr;
    if (from != nullptr && from->kind == Item::Kind::module) {
      if (const std::optional<Resolved> meaning = find(from->inner_scope, name)) {
        consider(*meaning);
      }
    }
  }
  return found;
}

// A name that nothing declares: a primitive, or one that a glob from another crate brings in.
Resolved Items::find_outside(size_t scope, const std::string& name) const {
  if (!is_glam_name(name)) {
    return {.outside = {name}};
  }
  bool from_glam = false;
  bool from_elsewhere = false;
  for (size_t at = scope;; at = scopes_[at].parent) {
    for (const ItemPath& glob : scopes_[at].globs) {
      const Resolved from = resolve(at, glob);
      const std::string_view crate = from.outside.empty() ? std::string_view() : from.outside[0];
      from_glam |= leads_to_glam(crate);
      from_elsewhere |= (from.item == nullptr || glob[0] == "crate") && !leads_to_glam(crate) &&
                        !is_any(crate, {"std", "core", "bytemuck", "encase", "wgpu", "winit"});
    }
    if (at == 0) {
      break;
    }
  }
  // If two globs had it, the file would not compile.
  return from_glam || !from_elsewhere ? Resolved{nullptr, {"glam", name}, !from_glam} : Resolved{};
}

Resolved Items::resolve(size_t scope, const ItemPath& path) const {
  static const Item root{.kind = Item::Kind::module};
  const auto module_item = [&](size_t inner) {
    return inner == 0 ? &root : &*std::ranges::find(items_, inner, &Item::inner_scope);
  };
  const auto above = [&](size_t inner) {
    return inner == 0 ? Resolved{} : Resolved{module_item(module_around(scopes_[inner].parent))};
  };
  std::optional<Resolved> at;
  if (is_any(path[0], {"crate", "self"})) {
    at = Resolved{module_item(path[0] == "self" ? module_around(scope) : 0)};
  } else if (path[0] == "super") {
    at = above(module_around(scope));
  }
  for (size_t in = scope; !at; in = scopes_[in].parent) {
    at = find(in, path[0]);
    if (!at && scopes_[in].is_module) {
      at = path.size() == 1 ? find_outside(scope, path[0]) : Resolved{.outside = {path[0]}};
    }
  }
  for (const std::string& name : std::span(path).subspan(1)) {
    if (!at->outside.empty()) {
      at->outside.push_back(name);
    } else if (at->item == nullptr || at->item->kind != Item::Kind::module) {
      return {};
    } else {
      at = name == "super" ? above(at->item->inner_scope)
                           : find(at->item->inner_scope, name).value_or(Resolved{});
    }
  }
  return *at;
}

}  // namespace shadestep::rust
