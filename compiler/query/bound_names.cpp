#include "compiler/query/bound_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/check/despite_errors.h"
#include "compiler/query/token_text.h"
#include "compiler/tree/walk.h"

namespace shadestep::query {
namespace {

using Role = BoundName::Role;

bool declares_name(SyntaxForm form) {
  return form >= SyntaxForm::broken && form <= SyntaxForm::var;
}

class NameBinder {
 public:
  NameBinder(BoundShader& bound, const SyntaxTree& tree, const checker::Resolution& resolution)
      : bound_(bound), tree_(tree), resolution_(resolution) {}

  void run() {
    for (const Node global : bound_.program.globals()) {
      walk(global, Kind::member | Kind::swizzle, [&](Node node) {
        if (node.is(Kind::member | Kind::swizzle)) {
          accesses_.emplace(node.span().end, node);
        }
      });
    }
    for (const Syntax& global : tree_.globals) {
      around_ = source_span(bound_.linked, global.span);
      visit(global, true);
    }
    for (const auto& [use, declared] : uses_) {
      const auto found =
          declared.is_member ? members_.find(declared.key) : names_.find(declared.key);
      if (found != (declared.is_member ? members_ : names_).end()) {
        bound_.names[use].role = bound_.names[found->second].role;
        bound_.names[use].declaration = bound_.names[found->second].place;
      }
    }
  }

 private:
  // A member by where its declaration begins, and anything else by its identifier's id.
  struct DeclarationKey {
    bool is_member = false;
    uint32_t key = 0;
  };

  // In a module, linking writes one name for a path, and may give it another spelling.
  size_t add(const Syntax& name, Role role, bool may_be_respelled) {
    const Linked& linked = bound_.linked;
    const std::string_view spelled = tree_.names.text(name.name);
    const Span span = source_span(
        linked, {name.span.begin, name.span.begin + static_cast<uint32_t>(spelled.size())});
    const std::string_view origin = linked.source->text(span);
    const Span last = word_around(origin, static_cast<uint32_t>(origin.size()));
    const std::string_view word = origin.substr(last.begin);
    const bool is_path = last.begin == 0 || origin.find("::") != std::string_view::npos;
    const bool is_written = origin == spelled || (may_be_respelled && !word.empty() && is_path &&
                                                  has_modules(linked.dialect));
    const uint32_t offset = span.begin + (is_written ? last.begin : 0);
    const FilePlace place = bound_.place_of(offset);
    const uint32_t base = offset - place.offset;
    bound_.names.push_back(
        {.place = place,
         .word = std::string(is_written ? word : spelled),
         .is_written = is_written,
         .role = role,
         .declaration = role <= Role::member ? place : FilePlace(),
         .around = {std::max(around_.begin, base) - base, std::max(around_.end, base) - base}});
    return bound_.names.size() - 1;
  }

  void declare(const Syntax& declaration, bool is_global) {
    const Syntax& name = declaration.declared_name();
    if (declaration.form == SyntaxForm::member) {
      members_[declaration.span.begin] = add(name, Role::member, false);
      bound_.names.back().holder = bound_.names[global_].word;
    } else {
      names_[name.id] = add(name, is_global ? Role::global : Role::local, true);
      bound_.names.back().enters_file = is_global;
      global_ = is_global ? names_[name.id] : global_;
    }
  }

  void use(const Syntax& identifier) {
    const uint32_t declarer = resolution_.declarers[identifier.id];
    if (declarer == checker::Resolution::predeclared || declarer == checker::Resolution::unknown) {
      add(identifier, declarer == checker::Resolution::unknown ? Role::unknown : Role::other,
          false);
    } else {
      uses_.push_back({add(identifier, Role::unknown, true), {false, declarer}});
    }
  }

  // One whose base has no type is left out.
  void use_member(const Syntax& dot) {
    const Syntax& word = dot[1];
    const auto found = accesses_.find(word.span.end);
    if (found == accesses_.end()) {
      return;
    }
    const size_t name = add(word, Role::other, false);
    const Syntax* holder = &dot;
    while (holder->form != SyntaxForm::identifier && holder->count > 0) {
      holder = holder->first;
    }
    if (holder->form == SyntaxForm::identifier) {
      const auto declared = names_.find(resolution_.declarers[holder->id]);
      bound_.names[name].holder = tree_.names.text(holder->name);
      bound_.names[name].is_holder_local =
          declared != names_.end() && bound_.names[declared->second].role == Role::local;
    }
    const auto access = found->second.as<MemberAccess>();
    if (const Node structure =
            access ? bound_.program.declaration(access.base().type().value_type().symbol())
                   : Node()) {
      uses_.push_back({name, {true, structure.child(access.index()).span().begin}});
    }
  }

  void visit(const Syntax& node, bool is_global = false) {
    if (declares_name(node.form)) {
      declare(node, is_global);
    } else if (node.form == SyntaxForm::identifier) {
      use(node);
    } else if (node.form == SyntaxForm::dot) {
      use_member(node);
    }
    for (const Syntax& child : node.children()) {
      if (!declares_name(node.form) || &child != &node.declared_name()) {
        visit(child);
      }
    }
  }

  BoundShader& bound_;
  const SyntaxTree& tree_;
  const checker::Resolution& resolution_;
  Span around_;
  size_t global_ = 0;                            // The name of the one that is being visited.
  std::unordered_map<uint32_t, Node> accesses_;  // By where they end.
  std::unordered_map<uint32_t, size_t> names_;
  std::unordered_map<uint32_t, size_t> members_;
  std::vector<std::pair<size_t, DeclarationKey>> uses_;
};

// The item that each names, and the name after its `as`.
void bind_imports(BoundShader& bound, FileTable& table) {
  const std::shared_ptr<const ShaderFile>& own = bound.linked.files.back();
  const uint32_t file = bound.files.back();
  const std::string_view text = bound.linked.source->text(bound.linked.source->files().back().span);
  for (const ImportedName& import :
       imported_names(bound.linked, own, bound.shader.options, *bound.shader.finder)) {
    BoundName name{.place = {file, import.item.begin},
                   .word = std::string(text.substr(import.item.begin, import.item.size()))};
    if (name.word == "*") {
      continue;
    }
    if (import.file) {
      name.role = Role::global;
      name.declaration = {table.add(*import.file), import.declared_name.begin};
    }
    if (const TokenText rest(
            std::string(text.substr(import.item.end, 2 * import.name.size() + 64)));
        rest.spelled(0) == "as" && rest.spelled(1) == import.name) {
      bound.names.push_back(name);
      name.place.offset = import.item.end + rest.span(1).begin;
      name.word = import.name;
    }
    name.enters_file = true;
    bound.names.push_back(std::move(name));
  }
}

}  // namespace

uint32_t FileTable::add(const ShaderFile& file) {
  const auto [at, is_new] = numbers_.emplace(file_identity(file.path), size());
  if (is_new) {
    files_.push_back({file.path, Source("", file.text).text(), file.read_only});
  }
  return at->second;
}

std::optional<uint32_t> FileTable::find(const std::string& path) const {
  const auto found = numbers_.find(file_identity(path));
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::string FileTable::text_of(FilePlace place) const {
  const ShaderFile& file = files_[place.file];
  const auto line = std::ranges::count(std::string_view(file.text).substr(0, place.offset), '\n');
  return fmt::format("{}:{}", file.path.substr(file.path.rfind('/') + 1), line + 1);
}

FilePlace BoundShader::place_of(uint32_t source_offset) const {
  const size_t index = file_index(linked, source_offset);
  return {files[index], source_offset - linked.source->files()[index].span.begin};
}

bool BoundShader::has_file(uint32_t file) const { return std::ranges::count(files, file) != 0; }

BoundShader bind_names(Linkable shader, FileTable& table) {
  BoundShader bound{.linked = link(shader)};
  bound.shader = std::move(shader);
  for (const auto& file : bound.linked.files) {
    bound.files.push_back(table.add(*file));
  }
  const std::string* text = standard_text(bound.linked);
  DiagnosticList diagnostics;
  const SyntaxTree tree(text != nullptr ? std::string_view(*text) : "", diagnostics,
                        BrokenBodies::keep);
  const PartlyChecked checked = check_despite_errors(tree, diagnostics);
  bound.program = checked.program;
  bound.lacks_globals = text == nullptr || !checked.has_all_globals;
  bound.failures = diagnostics.failures();
  bound.diagnostics = diagnostics.take();
  if (!checked.resolution.declarers.empty()) {
    NameBinder(bound, tree, checked.resolution).run();
  }
  if (has_modules(bound.linked.dialect)) {
    bind_imports(bound, table);
  }
  return bound;
}

}  // namespace shadestep::query
