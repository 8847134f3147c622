// An import only gives a path a short name. A module is read when a declaration that is used
// mentions something in it, so an import that nothing uses may be broken.

#include "compiler/link/module_graph.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/link/directives.h"
#include "compiler/source/limits.h"
#include "compiler/source/suggestion.h"

namespace shadestep::linking {
namespace {

class ImportFollower {
 public:
  ImportFollower(Linking& linking, ModuleSyntax syntax, ModuleGraph& graph)
      : linking_(linking), syntax_(syntax), graph_(graph), finder_(graph.names) {}

  void run(uint32_t own_file, const MappedText& own) {
    LoadedModule& root = load(own_file, own, "the shader");
    by_file_[own_file] = &root;
    for (LinkedItem& item : root.linked) {
      item.is_exported = true;
      use(item);
    }
    for (const Import& import : root.imports) {
      if (LinkedItem* item = import.is_public && root.is_sound ? follow(root, import) : nullptr) {
        use_from_root(*item, import.name, import.span);
        item->is_exported = true;
      }
    }
    // The list grows on the way.
    for (size_t next = 0; next < graph_.used.size();) {
      visit(*graph_.used[next++]);
    }
  }

  std::vector<ImportedName> list(uint32_t own_file, const MappedText& own,
                                 const std::vector<std::string>& path) {
    LoadedModule& root = load(own_file, own, "the shader");
    by_file_[own_file] = &root;
    std::vector<ImportedName> names;
    if (!path.empty()) {
      const auto import =
          std::ranges::find(root.imports, graph_.names.intern(path[0]), &Import::name);
      ModulePath whole = import != root.imports.end() ? import->path : ModulePath{path[0]};
      whole.insert(whole.end(), path.begin() + 1, path.end());
      list_module(find_module(root, whole, {}, false), {}, names);
      return names;
    }
    for (const Import& import : root.imports) {
      const Span at = root.text.origin(import.span).span;
      if (import.name == 0) {
        list_module(find_module(root, import.path, import.span, false), at, names);
      } else if (const LinkedItem* item =
                     import.path.size() > 1 ? find_item(root, import.path, import.span) : nullptr) {
        names.push_back(listed(*item, import.name, at));
      } else if (find_module(root, import.path, import.span, false) != nullptr) {
        names.push_back({std::string(graph_.names.text(import.name)), at});
      }
    }
    return names;
  }

 private:
  ImportedName listed(const LinkedItem& linked, NameId name, Span at) const {
    const LoadedModule& module = *linked.module;
    return {std::string(graph_.names.text(name)), at, linking_.shared_file(module.file),
            module.text.origin(module.tokens[linked.item.name_token].span).span,
            module.text.origin(module.span_of(linked.item.begin, linked.item.end)).span};
  }

  void list_module(LoadedModule* module, Span at, std::vector<ImportedName>& names) {
    if (module == nullptr) {
      return;
    }
    for (const LinkedItem& linked : module->linked) {
      if (linked.name != 0 && !linked.item.is_private) {
        names.push_back(listed(linked, linked.name, at));
      }
    }
    for (const Import& import : module->imports) {
      if (const LinkedItem* item = import.is_public ? follow(*module, import) : nullptr) {
        names.push_back(listed(*item, import.name, at));
      }
    }
  }

  bool is_wesl() const { return syntax_ != ModuleSyntax::naga_oil; }
  LinkedItem* fail(const Module& module, Span span, std::string message,
                   std::vector<std::string> hints = {}) {
    linking_.error(module.text.origin(span), std::move(message), std::move(hints));
    return nullptr;
  }
  static std::vector<std::string> hints_of(const std::vector<Label>& labels) {
    std::vector<std::string> hints(labels.size());
    std::ranges::transform(labels, hints.begin(), &Label::message);
    return hints;
  }

  // ---- Modules

  LoadedModule& load(uint32_t file, const MappedText& text, std::string name) {
    const bool is_root = graph_.modules.empty();
    LoadedModule& module = graph_.modules.emplace_back();
    module.number = static_cast<uint32_t>(graph_.modules.size() - 1);
    module.file = file;
    module.name = std::move(name);
    // Bevy replaces `##NAME##` in its WESL too.
    const bool pastes = syntax_ == ModuleSyntax::bevy_wesl && is_root &&
                        text.text().find("##") != std::string::npos;
    module.text = is_wesl() && !pastes ? text : apply_oil_conditions(linking_, text, is_root);
    try {
      read_module(linking_, syntax_, is_root, graph_.names, module);
    } catch (const CompileError& error) {
      fail(module, error.diagnostic().span, error.what(), hints_of(error.diagnostic().labels));
      return module;
    }
    module.is_sound = true;
    module.linked.resize(module.items.size());
    for (size_t i = 0; i < module.items.size(); ++i) {
      LinkedItem& linked = module.linked[i];
      linked.module = &module;
      linked.item = module.items[i];
      if (linked.item.name_token != 0) {
        linked.name = module.tokens[linked.item.name_token].name;
        module.declared.emplace(linked.name, &linked);
      }
    }
    for (const Import& import : module.imports) {
      module.imported.emplace(import.name, &import);
      if (import.is_public && import.name == 0) {
        fail(module, import.span, "'public import' must name each item: it cannot have a '*'");
      }
    }
    return module;
  }

  // The path with its `super`s replaced, or nothing if there are too many.
  std::string absolute(const Module& from, std::span<const std::string_view> path) const {
    if (!is_wesl() || path[0] != "super") {
      return fmt::to_string(fmt::join(path, "::"));
    }
    std::string name = linking_.finder().wesl_path(linking_.file(from.file).path);
    for (; !path.empty() && path[0] == "super"; path = path.subspan(1)) {
      const size_t last = name.rfind("::");
      if (last == std::string::npos) {
        return {};
      }
      name.resize(last);
    }
    return path.empty() ? name : fmt::format("{}::{}", name, fmt::join(path, "::"));
  }

  std::optional<uint32_t> find_file(const Module& from, const std::string& name, Span at,
                                    bool required) {
    using enum ImportRequest::Kind;
    const std::string importer = linking_.file(from.file).path;
    const FileSpan origin = from.text.origin(at);
    if (is_wesl() || !name.starts_with('"') || !name.ends_with('"')) {
      return linking_.import({is_wesl() ? wesl_module : named, name, importer}, origin, required);
    }
    const ImportRequest by_path{asset, name.substr(1, name.size() - 2), importer};
    std::optional<uint32_t> found = linking_.import(by_path, origin, false);
    // `#define_import_path` may have quotes too.
    found = found ? found : linking_.import({named, name, importer}, origin, false);
    return found ? found : linking_.import(by_path, origin, required);
  }

  LoadedModule* find_module(LoadedModule& from, std::span<const std::string_view> path, Span at,
                            bool required = true) {
    const std::string name = absolute(from, path);
    if (name.empty()) {
      fail(from, at, "'super' leads out of the package");
      return nullptr;
    }
    if (const auto known = from.found.find(name);
        known != from.found.end() && (known->second != nullptr || !required)) {
      return known->second;
    }
    // Each search may look through the disk, and one error for a module is enough.
    if (required && (missed_.size() >= limits::reported_errors || missed_.contains(name))) {
      return nullptr;
    }
    LoadedModule* module = nullptr;
    if (const std::optional<uint32_t> file = find_file(from, name, at, required)) {
      LoadedModule*& loaded = by_file_[*file];
      loaded = loaded != nullptr ? loaded : &load(*file, linking_.text_of(*file), name);
      module = loaded->is_sound ? loaded : nullptr;
    }
    if (module == nullptr && required) {
      missed_.insert(name);
    }
    return from.found[name] = module;
  }

  // ---- Names

  // WESL's `constants::NAME` is a module of one declaration, which stands for the first mention.
  LinkedItem* host_constant(const Module& from, std::string_view name, Span at) {
    const auto [known, is_new] = constants_.try_emplace(name);
    if (is_new) {
      const FileSpan origin = from.text.origin(at);
      if (const std::optional<std::string> value = linking_.value(std::string(name), origin)) {
        MappedText text;
        text.append(fmt::format("const {} = {};", name, value->empty() ? "true" : *value), origin);
        LoadedModule& module = load(from.file, text, "constants");
        linking_.note(LinkEdit::Kind::pasted, origin, fmt::format("{} is {}.", name, *value));
        known->second =
            module.linked.size() == 1
                ? module.linked.data()
                : fail(from, at, fmt::format("the value of '{}' is no expression", name));
      }
    }
    return known->second;
  }

  // What the module declares or re-exports by that name.
  LinkedItem* offered(LoadedModule& module, NameId name) {
    if (const auto [first, end] = module.declared.equal_range(name); first != end) {
      if (module.number != 0 && std::next(first) != end) {
        const LinkedItem& later = *std::next(first)->second;
        fail(module, module.tokens[later.item.name_token].span,
             fmt::format("'{}' is already declared in this module", graph_.names.text(name)));
      }
      return first->second;
    }
    const auto import = module.imported.find(name);
    return import != module.imported.end() && import->second->is_public
               ? follow(module, *import->second)
               : nullptr;
  }

  LinkedItem* find_item(LoadedModule& from, const ModulePath& path, Span at) {
    if (is_wesl() && path.size() == 2 && path[0] == "constants") {
      return host_constant(from, path[1], at);
    }
    LoadedModule* module = find_module(from, std::span(path).first(path.size() - 1), at);
    if (module == nullptr) {
      return nullptr;
    }
    const NameId name = graph_.names.intern(path.back());
    LinkedItem* item = offered(*module, name);
    const auto import = module->imported.find(name);
    if (item == nullptr && (import == module->imported.end() || !import->second->is_public)) {
      return fail(from, at,
                  fmt::format("the module '{}' declares no '{}'", module->name, path.back()),
                  suggest(*module, path.back()));
    }
    if (item != nullptr && item->item.is_private && item->module != &from) {
      return fail(from, at,
                  fmt::format("'{}' is private to the module '{}'", path.back(), module->name));
    }
    return item;
  }

  std::vector<std::string> suggest(const LoadedModule& module, std::string_view wrong) {
    std::vector<std::string_view> candidates;
    if (suggestions_++ < most_suggestions) {
      for (const ModuleItem& item : module.items) {
        candidates.push_back(item.name_token != 0 ? module.text_of(item.name_token) : "");
      }
    }
    return hints_of(did_you_mean(wrong, candidates));
  }

  LinkedItem* follow(LoadedModule& from, const Import& import) {
    if (import.name == 0) {
      return nullptr;
    }
    if (import.path.size() < 2) {
      return fail(from, import.span, "'public import' must name an item, not a package");
    }
    if (depth_ >= most_reexports) {
      return fail(from, import.span,
                  fmt::format("this re-export leads to itself, or through more than {} others",
                              most_reexports));
    }
    ++depth_;
    LinkedItem* item = find_item(from, import.path, import.span);
    --depth_;
    return item;
  }

  // The import that binds the name. Several may, if they agree.
  const Import* binding(LoadedModule& module, NameId name) {
    const auto [known, is_new] = module.bindings.try_emplace(name);
    if (!is_new) {
      return known->second;
    }
    const auto [first, end] = module.imported.equal_range(name);
    for (auto other = first; other != end; ++other) {
      if (other->second->path != first->second->path &&
          absolute(module, other->second->path) != absolute(module, first->second->path)) {
        fail(
            module, other->second->span,
            fmt::format("'{}' is imported both as '{}' and as '{}'", graph_.names.text(name),
                        fmt::join(first->second->path, "::"), fmt::join(other->second->path, "::")),
            {"give one another name with 'as'"});
        break;
      }
    }
    return known->second = first == end ? nullptr : first->second;
  }

  LinkedItem* find_by_wildcard(LoadedModule& from, NameId name, Span at) {
    LinkedItem* found = nullptr;
    const auto [first, end] = from.imported.equal_range(0);
    for (auto each = first; each != end; ++each) {
      LoadedModule* module = wildcard_module(from, *each->second, false);
      LinkedItem* item = module != nullptr ? offered(*module, name) : nullptr;
      if (item == nullptr || item->item.is_private) {
        continue;
      }
      if (found != nullptr && found != item) {
        return fail(from, at,
                    fmt::format("'{}' is in both '{}' and '{}'", graph_.names.text(name),
                                found->module->name, item->module->name),
                    {"import the one that is meant by its name"});
      }
      found = item;
    }
    // A module that is missing may be the one that declares it.
    const bool is_unknown =
        found == nullptr && graph_.names.word(name).meaning == WordMeaning::none;
    for (auto each = first; is_unknown && each != end; ++each) {
      wildcard_module(from, *each->second, true);
    }
    return found;
  }

  LoadedModule* wildcard_module(LoadedModule& from, const Import& import, bool required) {
    LoadedModule* module = find_module(from, import.path, import.span, required);
    const bool is_foreign = import.path[0] != "package" && import.path[0] != "super";
    if (module != nullptr && is_foreign && !module->is_wildcardable && !import.allows_wildcard &&
        !from.allows_wildcards) {
      fail(from, import.span,
           fmt::format("'{}' is in another package, and is not marked '@!wildcardable'",
                       module->name),
           {"import each name, or put '@diagnostic(off, unsupported_wildcard)' before the import"});
    }
    return module;
  }

  LinkedItem* find_name(LoadedModule& from, const Token& token) {
    const auto [known, is_new] = from.meanings.try_emplace(token.name);
    if (!is_new) {
      return known->second;
    }
    const Import* import = binding(from, token.name);
    const bool names_item = import != nullptr && import->path.size() > 1;
    if (from.declared.contains(token.name)) {
      if (names_item && is_wesl()) {
        fail(from, import->span,
             fmt::format("'{}' is both imported and declared in this module",
                         from.text_of(token.span)));
      }
      return known->second = offered(from, token.name);
    }
    return known->second =
               names_item ? follow(from, *import) : find_by_wildcard(from, token.name, token.span);
  }

  LinkedItem* find_path(LoadedModule& from, Mentions::Global mention) {
    const Span span = from.span_of(mention.begin, mention.end);
    const NameId first = from.tokens[mention.begin].name;
    const Import* import = first != 0 ? binding(from, first) : nullptr;
    ModulePath path =
        import != nullptr
            ? import->path
            : ModulePath{from.text_of(from.span_of(mention.begin, mention.first_end))};
    for (uint32_t token = mention.first_end + 2; token < mention.end; token += 3) {
      path.push_back(from.text_of(token));
    }
    if (path.size() > most_path_segments) {
      return fail(
          from, span,
          fmt::format("this path is longer than the limit of {} names", most_path_segments));
    }
    return find_item(from, path, span);
  }

  // ---- Use

  void use(LinkedItem& item) {
    if (std::exchange(item.is_used, true)) {
      return;
    }
    graph_.used.push_back(&item);
    if (!std::exchange(item.module->is_used, true)) {
      for (LinkedItem& other : item.module->linked) {
        if (other.item.keyword == TokenKind::const_assert) {
          other.first_import = item.first_import;
          use(other);
        }
      }
    }
  }

  // It takes the name that the shader first calls it by.
  void use_from_root(LinkedItem& item, NameId name, Span at) {
    if (!item.is_used) {
      item.name = name != 0 ? name : item.name;
      item.first_import = &item;
      item.named_at = at;
      use(item);
    }
  }

  void visit(LinkedItem& item) {
    LoadedModule& module = *item.module;
    const bool is_root = module.number == 0;
    item.item = unfold(module, item.item, graph_.names);
    item.mentions = finder_.find(module, item.item);
    item.targets.reserve(item.mentions.globals.size());
    for (const Mentions::Global mention : item.mentions.globals) {
      const Token& token = module.tokens[mention.begin];
      const bool is_bare = mention.end == mention.begin + 1;
      LinkedItem* target = is_bare ? find_name(module, token) : find_path(module, mention);
      item.targets.push_back(target);
      if (target == nullptr) {
        continue;
      }
      const Span span = module.span_of(mention.begin, mention.end);
      if (target->module != &module) {
        module.needs.try_emplace(target->module->number, span);
      }
      if (is_root) {
        const auto import = is_bare ? module.imported.find(token.name) : module.imported.end();
        use_from_root(*target, is_bare ? token.name : 0,
                      import != module.imported.end() ? import->second->span : span);
      } else if (!target->is_used) {
        target->first_import = item.first_import;
        use(*target);
      }
    }
  }

  static constexpr uint32_t most_suggestions = 20;

  Linking& linking_;
  ModuleSyntax syntax_;
  ModuleGraph& graph_;
  MentionFinder finder_;
  std::unordered_map<uint32_t, LoadedModule*> by_file_;
  std::map<std::string_view, LinkedItem*> constants_;
  uint32_t depth_ = 0;  // Of the imports being followed.
  uint32_t suggestions_ = 0;
  std::set<std::string> missed_;
};

}  // namespace

void follow_imports(Linking& linking, ModuleSyntax syntax, uint32_t own_file, const MappedText& own,
                    ModuleGraph& graph) {
  ImportFollower(linking, syntax, graph).run(own_file, own);
}

std::vector<ImportedName> list_imports(Linking& linking, ModuleSyntax syntax, uint32_t own_file,
                                       const MappedText& own,
                                       const std::vector<std::string>& path) {
  ModuleGraph graph;
  return ImportFollower(linking, syntax, graph).list(own_file, own, path);
}

}  // namespace shadestep::linking
