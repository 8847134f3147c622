// What a Rust file declares and imports, module by module, and what a path in it leads to.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/host/rust/scanner.h"

namespace shadestep::rust {

struct Item {
  enum class Kind : uint8_t { structure, enumeration, alias, constant, module, import, other };

  Kind kind = Kind::other;
  std::string name;
  size_t scope = 0;
  size_t attributes = 0;  // The token where they begin.
  size_t body = 0;        // The token after the name.
  ItemPath imported;
  size_t inner_scope = 0;  // Of a module.
};

// An item of the file, a path into another crate, or neither if the file does not say.
struct Resolved {
  const Item* item = nullptr;
  ItemPath outside;
  bool is_assumed = false;  // Nothing imports the name.
};

class Items {
 public:
  // Reads the scanner to its end.
  explicit Items(Scanner& scanner);

  const std::vector<Item>& all() const { return items_; }
  // Fails through the scanner if the path has two meanings, as under #[cfg].
  Resolved resolve(size_t scope, const ItemPath& path) const;
  // `a::b::`.
  std::string prefix_of(size_t scope) const;
  // Whether a macro is given the item, and so could change it.
  bool is_in_macro(const Item& item) const { return scopes_[item.scope].is_in_macro; }

 private:
  struct Scope {
    size_t parent = 0;
    std::string name;  // Of a module or a function.
    bool is_module = true;
    bool is_in_macro = false;
    std::multimap<std::string, size_t> names;
    std::vector<ItemPath> globs;
  };

  void read_scope(size_t scope);
  void read_item(size_t scope, size_t attributes);
  void read_import(size_t scope, ItemPath prefix);
  size_t add_scope(Scope scope);
  void add(Item item);
  size_t module_around(size_t scope) const;
  std::optional<Resolved> find(size_t scope, const std::string& name) const;
  Resolved find_outside(size_t scope, const std::string& name) const;

  Scanner& s_;
  std::vector<Item> items_;
  std::vector<Scope> scopes_{Scope()};
  std::string function_;  // The last one named.
  // Globs and imports can lead back to themselves.
  mutable std::vector<std::pair<size_t, std::string>> searching_;
};

}  // namespace shadestep::rust
