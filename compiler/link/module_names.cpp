// A name changes only if it clashes. The shader's own names come first, then those nearest to it.
// Between a local and a global the local gives way, because the host knows globals by name.

#include "compiler/link/module_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/lexer.h"
#include "compiler/syntax/names.h"

namespace shadestep::linking {
namespace {

// `lighting` for both `a::lighting` and `"shaders/lighting.wgsl"`.
std::string short_module_name(std::string_view name) {
  name = name.substr(0, name.starts_with('"') ? name.rfind('.') : name.size());
  std::string last(name.substr(name.find_last_of(":/") + 1));
  std::erase_if(last, [](char c) { return !may_be_in_word(c) || static_cast<uint8_t>(c) >= 0x80; });
  return last.erase(0, last.find_first_not_of("_0123456789"));
}

class NameChooser {
 public:
  NameChooser(Linking& linking, ModuleGraph& graph)
      : linking_(linking),
        graph_(graph),
        patches_(graph.modules.size()),
        claims_(graph.names.size()) {}

  std::vector<std::vector<TextPatch>> run() {
    for (const LinkedItem* item : graph_.used) {
      claim_predeclared(*item);
    }
    for (const bool exported : {true, false}) {
      for (LinkedItem* item : graph_.used) {
        if (item->is_exported == exported && item->name != 0) {
          name_global(*item);
        }
      }
    }
    for (const LinkedItem* item : graph_.used) {
      patch_globals(*item);
    }
    return std::move(patches_);
  }

 private:
  struct Claim {
    const LinkedItem* owner = nullptr;
    bool is_predeclared = false;  // And something uses it so.
  };

  std::string_view text(NameId name) const { return graph_.names.text(name); }

  void claim_predeclared(const LinkedItem& item) {
    const auto claim = [&](uint32_t token) {
      const NameId name = item.module->tokens[token].name;
      claims_[name].is_predeclared = graph_.names.word(name).meaning != WordMeaning::none;
    };
    std::ranges::for_each(item.mentions.enumerants, claim);
    for (size_t i = 0; i < item.targets.size(); ++i) {
      if (item.targets[i] == nullptr) {
        claim(item.mentions.globals[i].begin);
      }
    }
  }

  // No file has this word.
  NameId fresh_name(const std::string& wish) {
    for (uint32_t& tries = tries_[wish];;) {
      const std::string& name = graph_.new_names.emplace_back(
          tries++ == 0 ? wish : fmt::format("{}_{}", wish, tries - 1));
      const size_t known = graph_.names.size();
      if (!is_reserved_name(name) && graph_.names.intern(name) == known) {
        return static_cast<NameId>(known);
      }
    }
  }

  void name_global(LinkedItem& item) {
    const LoadedModule& module = *item.module;
    const Token& declared = module.tokens[item.item.name_token];
    Claim& claim = claims_[item.name];
    const FileSpan origin = module.text.origin(declared.span);
    // The checker reports a name that the shader declares twice.
    if (claim.is_predeclared || (claim.owner != nullptr && module.number != 0)) {
      const std::string_view wish = text(item.name);
      const std::string prefix = module.number == 0 ? "" : short_module_name(module.name);
      item.name = fresh_name(fmt::format("{}{}{}", prefix, prefix.empty() ? "" : "_", wish));
      linking_.note(
          LinkEdit::Kind::renamed, origin,
          fmt::format("'{}' of {} becomes '{}', because {}.", wish, module.name, text(item.name),
                      claim.is_predeclared ? "other code uses WGSL's own"
                                           : claim.owner->module->name + " has one too"));
    } else {
      claim.owner = &item;
      if (item.name != declared.name) {
        linking_.note(LinkEdit::Kind::renamed, origin,
                      fmt::format("'{}' of {} becomes '{}', as the shader imports it.",
                                  text(declared.name), module.name, text(item.name)));
      }
    }
    if (item.name != declared.name) {
      patches_[module.number].push_back({declared.span, text(item.name)});
    }
  }

  void patch_globals(const LinkedItem& item) {
    const LoadedModule& module = *item.module;
    std::vector<std::pair<NameId, uint32_t>> written;
    for (size_t i = 0; i < item.targets.size(); ++i) {
      const Mentions::Global mention = item.mentions.globals[i];
      const Token& first = module.tokens[mention.begin];
      const LinkedItem* target = item.targets[i];
      if (target == nullptr) {
        refuse_capture(module, first);
      } else if (mention.end != mention.begin + 1 || target->name != first.name) {
        patches_[module.number].push_back(
            {module.span_of(mention.begin, mention.end), text(target->name)});
        written.emplace_back(target->name, mention.begin);
      }
    }
    if (!written.empty()) {
      std::ranges::sort(written);
      rename_locals(item, written);
    }
  }

  // In one text, a name that its own module does not know would find another module's declaration.
  void refuse_capture(const Module& module, const Token& name) {
    if (const LinkedItem* owner = claims_[name.name].owner) {
      linking_.error(
          module.text.origin(name.span), fmt::format("unknown name '{}'", text(name.name)),
          {fmt::format("{} has it, but this file does not import it", owner->module->name)});
    }
  }

  // Those that would hide one of the names that are now written in place of others.
  void rename_locals(const LinkedItem& item,
                     const std::vector<std::pair<NameId, uint32_t>>& written) {
    const LoadedModule& module = *item.module;
    std::vector<NameId> renamed(item.mentions.locals.size());
    for (size_t i = 0; i < renamed.size(); ++i) {
      const Mentions::Local& local = item.mentions.locals[i];
      const Token& declared = module.tokens[local.token];
      const auto hidden =
          std::ranges::lower_bound(written, std::pair(declared.name, local.scope_begin));
      if (hidden != written.end() && *hidden < std::pair(declared.name, local.scope_end)) {
        renamed[i] = fresh_name(fmt::format("local_{}", text(declared.name)));
        linking_.note(LinkEdit::Kind::renamed, module.text.origin(declared.span),
                      fmt::format("'{}' becomes '{}', or it would hide an import of that name.",
                                  text(declared.name), text(renamed[i])));
      }
    }
    for (const auto& [token, local] : item.mentions.local_uses) {
      if (renamed[local] != 0) {
        patches_[module.number].push_back({module.tokens[token].span, text(renamed[local])});
      }
    }
  }

  Linking& linking_;
  ModuleGraph& graph_;
  std::vector<std::vector<TextPatch>> patches_;
  std::vector<Claim> claims_;  // By name.
  std::map<std::string, uint32_t> tries_;
};

}  // namespace

std::vector<std::vector<TextPatch>> choose_names(Linking& linking, ModuleGraph& graph) {
  return NameChooser(linking, graph).run();
}

}  // namespace shadestep::linking
