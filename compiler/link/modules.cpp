// The linked text is the directives of all modules, the declarations that are used from each, and
// then the shader's own text. All are copied, so that every place leads back to its file.

#include "compiler/link/modules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/link/module_names.h"
#include "compiler/source/limits.h"
#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

// `chain` leads to the module. Each is visited once.
void refuse_module_cycles(Linking& linking, const ModuleGraph& graph, std::vector<uint32_t>& chain,
                          std::vector<bool>& is_done) {
  const LoadedModule& module = graph.modules[chain.back()];
  for (const auto& [needed, at] : module.needs) {
    if (is_done[needed] || linking.failed()) {
      continue;
    }
    if (auto start = std::ranges::find(chain, needed); start != chain.end()) {
      std::string cycle;
      for (; start != chain.end(); ++start) {
        cycle += graph.modules[*start].name + " uses ";
      }
      linking.error(module.text.origin(at),
                    "naga_oil's modules cannot import each other in a cycle",
                    {cycle + graph.modules[needed].name});
      return;
    }
    chain.push_back(needed);
    refuse_module_cycles(linking, graph, chain, is_done);
    chain.pop_back();
  }
  is_done[module.number] = true;
}

// One edit for each item that the shader names, which says what came with it.
void note_imported_items(Linking& linking, const ModuleGraph& graph) {
  constexpr size_t listed = 6;
  std::unordered_map<const LinkedItem*, std::vector<std::string_view>> brought;
  for (const LinkedItem* item : graph.used) {
    if (item->first_import != item && item->name != 0) {
      brought[item->first_import].push_back(graph.names.text(item->name));
    }
  }
  for (const LinkedItem* item : graph.used) {
    if (item->first_import != item) {
      continue;
    }
    const std::span<const std::string_view> names = brought[item];
    std::string reason =
        fmt::format("'{}' comes from {}", graph.names.text(item->name), item->module->name);
    if (!names.empty()) {
      reason += fmt::format(", and brings '{}'",
                            fmt::join(names.first(std::min(listed, names.size())), "', '"));
    }
    reason += names.size() > listed ? fmt::format(" and {} more.", names.size() - listed) : ".";
    linking.note(LinkEdit::Kind::imported, graph.modules.front().text.origin(item->named_at),
                 std::move(reason));
  }
}

// naga_oil lets a shader call another module's entry point, which is then a plain function.
void cut_stage_attributes(const Module& module, const ModuleItem& function,
                          std::vector<TextPatch>& patches) {
  std::vector<TextPatch> attributes;
  bool is_entry_point = false;
  for (uint32_t i = function.begin; module.kind(i) != TokenKind::open_brace && i < function.end;
       ++i) {
    if (module.kind(i) != TokenKind::at || module.kind(i + 1) != TokenKind::identifier) {
      continue;
    }
    const std::string_view name = module.text_of(i + 1);
    is_entry_point |= name == "vertex" || name == "fragment" || name == "compute";
    uint32_t end = i + 2;
    for (int depth = 0;
         end < function.end && (depth > 0 || module.kind(end) == TokenKind::open_paren); ++end) {
      depth += module.kind(end) == TokenKind::open_paren ? 1 : 0;
      depth -= module.kind(end) == TokenKind::close_paren ? 1 : 0;
    }
    attributes.push_back({module.span_of(i, end), {}});
    i = end - 1;
  }
  if (is_entry_point) {
    patches.insert(patches.end(), attributes.begin(), attributes.end());
  }
}

class ModuleWriter {
 public:
  MappedText take() { return std::move(out_); }

  // An imported module's `diagnostic` holds only there, so it goes on that module's functions.
  void write_directives(const LoadedModule& module) {
    for (const ModuleItem& directive : module.directives) {
      const Span span = module.span_of(directive.begin, directive.end);
      const bool is_new = directives_.insert(module.text_of(span)).second;
      if (module.number == 0 || (is_new && directive.keyword != TokenKind::diagnostic)) {
        out_.append(module.text, span);
        end_line(module, span, "\n");
      }
    }
  }

  void write(const LoadedModule& module, std::vector<TextPatch> patches) {
    for (const Span cut : module.cuts) {
      patches.push_back({cut, {}});
    }
    // Of patches inside one another, the outermost comes first.
    std::ranges::sort(patches, {}, [](const TextPatch& patch) {
      return std::pair(patch.span.begin, ~patch.span.end);
    });
    if (module.number == 0) {
      copy(module, {0, module.text.size()}, patches);
      return;
    }
    for (const LinkedItem& linked : module.linked) {
      if (linked.is_used && !is_full()) {
        const Span span = module.span_of(linked.item.begin, linked.item.end);
        write_filters(module, linked.item);
        copy(module, span, patches);
        end_line(module, span, "\n\n");
      }
    }
  }

 private:
  // The checker will refuse it.
  bool is_full() const { return out_.text().size() > limits::file_bytes; }

  void end_line(const Module& module, Span after, std::string_view breaks) {
    out_.append(breaks, module.text.origin({after.end - 1, after.end}));
  }

  void write_filters(const Module& module, const ModuleItem& item) {
    const auto head = std::span(module.tokens)
                          .first(item.name_token)
                          .subspan(std::min(item.begin, item.name_token));
    if (item.keyword != TokenKind::fn ||
        std::ranges::count(head, TokenKind::diagnostic, &Token::kind) > 0) {
      return;
    }
    for (const ModuleItem& directive : module.directives) {
      if (directive.keyword == TokenKind::diagnostic) {
        const Span span = module.span_of(directive.begin, directive.end - 1);
        out_.append(fmt::format("@{}\n", module.text_of(span)),
                    module.text.origin(module.tokens[item.begin].span));
      }
    }
  }

  void copy(const Module& module, Span span, const std::vector<TextPatch>& patches) {
    const auto begins = [](const TextPatch& patch) { return patch.span.begin; };
    uint32_t at = span.begin;
    for (auto patch = std::ranges::lower_bound(patches, at, {}, begins);
         patch != patches.end() && patch->span.begin < span.end && !is_full(); ++patch) {
      if (patch->span.begin < at) {
        continue;
      }
      out_.append(module.text, {at, patch->span.begin});
      const bool would_join =
          patch->text.empty() && !out_.text().empty() && may_be_in_word(out_.text().back());
      if (would_join || !patch->text.empty()) {
        out_.append(would_join ? " " : patch->text, module.text.origin(patch->span));
      }
      at = std::min(patch->span.end, span.end);
    }
    out_.append(module.text, {at, span.end});
  }

  MappedText out_;
  std::set<std::string_view> directives_;
};

}  // namespace

MappedText link_modules(Linking& linking, ModuleSyntax syntax, uint32_t own_file,
                        const MappedText& own) {
  ModuleGraph graph;
  follow_imports(linking, syntax, own_file, own, graph);
  if (syntax == ModuleSyntax::naga_oil) {
    std::vector<uint32_t> chain{0};
    std::vector<bool> is_done(graph.modules.size());
    refuse_module_cycles(linking, graph, chain, is_done);
  }
  if (linking.failed()) {
    return {};
  }
  std::vector<std::vector<TextPatch>> patches = choose_names(linking, graph);
  note_imported_items(linking, graph);
  for (const LinkedItem* item : graph.used) {
    if (syntax == ModuleSyntax::naga_oil && !item->is_exported &&
        item->item.keyword == TokenKind::fn) {
      cut_stage_attributes(*item->module, item->item, patches[item->module->number]);
    }
  }

  ModuleWriter writer;
  for (const LoadedModule& module : graph.modules) {
    if (module.is_used || module.number == 0) {
      writer.write_directives(module);
    }
  }
  for (size_t number = graph.modules.size(); number-- > 0;) {
    writer.write(graph.modules[number], std::move(patches[number]));
  }
  return writer.take();
}

}  // namespace shadestep::linking
