#include "compiler/host/rust/read_rust.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/host/rust/attributes.h"
#include "compiler/host/rust/items.h"
#include "compiler/host/rust/known_types.h"
#include "compiler/host/rust/numbers.h"
#include "compiler/tree/type.h"

namespace shadestep::rust {
namespace {

// Moves the scanner to an item, and back when it ends.
class Detour {
 public:
  Detour(Scanner& s, size_t position) : s_(s), nested_(s), resume_(s.position()) {
    s.seek(position);
  }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour() { s_.seek(resume_); }

 private:
  Scanner& s_;
  Scanner::Nested nested_;
  size_t resume_;
};

bool has_same_bytes(const HostType& a, const HostType& b) {
  const auto same_member = [](const HostMember& x, const HostMember& y) {
    return x.offset == y.offset && has_same_bytes(*x.type, *y.type);
  };
  return a.size == b.size && (a.element == nullptr || has_same_bytes(*a.element, *b.element)) &&
         std::ranges::equal(a.members, b.members, same_member);
}

class RustReader {
 public:
  explicit RustReader(std::string_view text) : s_(text), items_(s_) {}

  Host read() && {
    for (const Item& item : items_.all()) {
      if (item.kind == Item::Kind::structure) {
        host_.structs.push_back({item.name, items_.prefix_of(item.scope), uploaded(item)});
      }
    }
    if (!assumed_.empty()) {
      host_.assumptions.push_back(assumed_from("glam", {assumed_.begin(), assumed_.end()}));
    }
    return std::move(host_);
  }

 private:
  Attributes attributes_of(const Item& item) {
    const Detour detour(s_, item.attributes);
    return read_attributes(s_);
  }

  bool derives(const Item& item, std::string_view trait) {
    return std::ranges::any_of(attributes_of(item).derives, [&](const ItemPath& path) {
      const ItemPath whole = items_.resolve(item.scope, path).outside;
      return (whole.empty() ? path : whole).back() == trait;
    });
  }

  bool is_for_encase(const Item& item) {
    return derives(item, "ShaderType") || derives(item, "AsBindGroup");
  }

  // The struct as it reaches a buffer by itself.
  const HostType* uploaded(const Item& item) {
    const Detour detour(s_, item.body);
    const HostType* type = nullptr;
    try {
      type = of_item(item, is_for_encase(item) ? Placer::encase : Placer::compiler);
      items_.resolve(item.scope, {item.name});
      if (derives(item, "AsStd140") || derives(item, "AsStd430")) {
        s_.fail("a layout that crevice derives");
      }
      if (type->by_encase && type->problem.empty() &&
          (derives(item, "Pod") || derives(item, "NoUninit") || derives(item, "IntoBytes"))) {
        const HostType* copied = of_item(item, Placer::compiler);
        if (!copied->problem.empty() || !has_same_bytes(*type, *copied)) {
          s_.fail("both ShaderType and a plain copy of its bytes, which differ");
        }
      }
      return type;
    } catch (const NotUnderstood& error) {
      HostType refused = type != nullptr ? *type : HostType{HostType::Kind::structure, item.name};
      refused.problem = error.what();
      return host_.add(std::move(refused));
    }
  }

  const HostType* of_item(const Item& item, Placer placer) {
    if (const auto known = read_.find({&item, placer}); known != read_.end()) {
      return known->second;
    }
    HostType made{.kind = HostType::Kind::structure, .name = item.name};
    const HostType*& result = read_[{&item, placer}];
    result = host_.add({.problem = s_.at_line(fmt::format("'{}' inside itself", item.name))});
    try {
      const Detour detour(s_, item.body);
      if (items_.is_in_macro(item) || s_.peek() == "<") {
        s_.fail(fmt::format("'{}', which is generic or inside a macro", item.name));
      } else if (item.kind == Item::Kind::alias) {
        s_.expect("=");
        return result = read_type(item.scope, placer);
      } else if (item.kind == Item::Kind::enumeration && placer == Placer::compiler) {
        read_enum(item, made);
      } else if (item.kind == Item::Kind::structure) {
        read_struct(item, placer, made);
      } else {
        s_.fail(fmt::format("the type '{}'", item.name));
      }
    } catch (const NotUnderstood& error) {
      made.problem = error.what();
    }
    return result = host_.add(std::move(made));
  }

  void read_enum(const Item& item, HostType& made) {
    const Attributes repr = attributes_of(item);
    if ((repr.integer.empty() && !repr.is_c) || repr.align != 0) {
      s_.fail(fmt::format("the enum '{}', which has no repr such as #[repr(u32)]", item.name));
    }
    s_.expect("{");
    for (bool in_value = false; !s_.done() && !s_.take("}"); s_.skip()) {
      if (is_any(s_.peek(), {"(", "{"}) && !in_value) {
        s_.fail(fmt::format("the enum '{}', which has fields", item.name));
      }
      in_value = s_.peek() == "=" || (in_value && s_.peek() != ",");
    }
    made = *outside({repr.integer.empty() ? "u32" : repr.integer}, Placer::compiler);
    made.kind = HostType::Kind::enumeration;
    made.name = item.name;
  }

  void read_struct(const Item& item, Placer placer, HostType& made) {
    made.by_encase = placer == Placer::encase;
    const Attributes repr = made.by_encase ? Attributes() : attributes_of(item);
    if (made.by_encase ? !is_for_encase(item) : !repr.is_c) {
      s_.fail(fmt::format(
          fmt::runtime(made.by_encase ? "'{}', which does not derive ShaderType"
                                      : "'{}' without #[repr(C)], whose fields Rust may reorder"),
          item.name));
    }
    // Bevy makes one struct of a material's fields that have the same #[uniform(N)].
    const bool is_material = made.by_encase && !derives(item, "ShaderType");
    std::set<uint64_t> bindings;
    const bool is_tuple = s_.take("(");
    if (!is_tuple) {
      s_.expect("{");
    }
    for (const std::string_view end = is_tuple ? ")" : "}"; !s_.take(end);) {
      const Attributes field = read_attributes(s_);
      if (is_material && !field.uniform_binding) {
        skip_field();
      } else {
        bindings.insert(field.uniform_binding.value_or(0));
        place(read_field(item, is_tuple, field, made), field, repr.packing, made);
      }
      if (s_.peek() != end) {
        s_.expect(",");
      }
    }
    if (is_material && bindings.size() != 1) {
      s_.fail("a material whose fields are not those of one #[uniform]");
    }
    made.align = std::max(made.align, repr.align);
    made.size = round_up(made.size, made.align);
  }

  void skip_field() {
    for (int depth = 0; !s_.done() && (depth > 0 || !is_any(s_.peek(), {",", "}"})); s_.skip()) {
      depth += s_.peek() == "<" ? 1 : s_.peek() == ">" ? -1 : 0;
    }
  }

  HostMember read_field(const Item& item, bool is_tuple, const Attributes& attributes,
                        const HostType& made) {
    if (attributes.is_conditional) {
      s_.fail("a field under #[cfg]");
    }
    if (s_.take("pub") && s_.peek() == "(") {
      s_.skip();
    }
    HostMember member{is_tuple ? std::to_string(made.members.size()) : s_.name()};
    if (!is_tuple) {
      s_.expect(":");
    }
    member.type = read_type(item.scope, made.by_encase ? Placer::encase : Placer::compiler);
    member.type_name = member.type->name;
    return member;
  }

  static void place(HostMember member, const Attributes& field, uint32_t packing, HostType& made) {
    member.align = made.by_encase && field.align != 0 ? field.align : member.type->align;
    member.align = packing != 0 ? std::min(member.align, packing) : member.align;
    member.offset = round_up(made.size, member.align);
    made.size = member.offset + std::max(member.type->size, made.by_encase ? field.size : 0);
    made.align = std::max(made.align, member.align);
    made.members.push_back(std::move(member));
  }

  const HostType* read_type(size_t scope, Placer placer) {
    const Scanner::Nested nested(s_);
    if (s_.take("[")) {
      const HostType* element = read_type(scope, placer);
      const uint64_t count = s_.take(";") ? number(scope) : 0;
      s_.expect("]");
      if (element->size > UINT32_MAX || element->size * count > UINT32_MAX) {
        s_.fail("an array of more than 4 GB");
      }
      return host_.add(array_of(element, count, fmt::format("[{}; {}]", element->name, count)));
    }
    const ItemPath path = s_.path();
    const Resolved found = items_.resolve(scope, path);
    if (placer == Placer::encase && found.outside == ItemPath{"Vec"} && s_.take("<")) {
      const HostType* element = read_type(scope, placer);
      s_.expect(">");
      return host_.add(array_of(element, 0, fmt::format("Vec<{}>", element->name)));
    }
    const HostType* type = found.item != nullptr    ? of_item(*found.item, placer)
                           : !found.outside.empty() ? outside(found.outside, placer)
                                                    : nullptr;
    if (type == nullptr) {
      s_.fail(fmt::format("the type '{}'", fmt::join(path, "::")));
    }
    if (!type->problem.empty()) {
      throw NotUnderstood(type->problem);
    }
    if (found.is_assumed) {
      assumed_.insert(path.back());
    }
    return type;
  }

  const HostType* outside(const ItemPath& path, Placer placer) {
    const HostType*& type = outside_[{path, placer}];
    return type = type != nullptr ? type : add_known_type(host_, path, placer);
  }

  uint64_t number(size_t scope) {
    return read_number(s_, [&] { return read_named(scope); });
  }

  // A constant, `size_of::<T>()` or `align_of::<T>()`.
  uint64_t read_named(size_t scope) {
    const ItemPath path = s_.path();
    if (is_any(path.back(), {"size_of", "align_of"})) {
      s_.expect("::");
      s_.expect("<");
      const HostType* type = read_type(scope, Placer::compiler);
      for (const std::string_view token : {">", "(", ")"}) {
        s_.expect(token);
      }
      return path.back() == "size_of" ? type->size : type->align;
    }
    const Item* item = items_.resolve(scope, path).item;
    if (item == nullptr || item->kind != Item::Kind::constant || items_.is_in_macro(*item)) {
      s_.fail(fmt::format("the constant '{}'", fmt::join(path, "::")));
    }
    if (!constants_.contains(item)) {
      const Detour detour(s_, item->body + 1);
      s_.path();
      s_.expect("=");
      const uint64_t value = number(item->scope);
      s_.expect(";");
      constants_[item] = value;
    }
    return constants_.at(item);
  }

  Scanner s_;
  Items items_;
  Host host_{StructLanguage::rust};
  std::map<std::pair<const Item*, Placer>, const HostType*> read_;
  std::map<std::pair<ItemPath, Placer>, const HostType*> outside_;
  std::map<const Item*, uint64_t> constants_;
  std::set<std::string> assumed_;
};

}  // namespace

Outcome<Host> read_rust(std::string_view text) try {
  return RustReader(text).read();
} catch (const NotUnderstood& error) {
  return Failure(FailureKind::usage,
                 fmt::format("the host is not understood, on {}", error.what()));
}

}  // namespace shadestep::rust
