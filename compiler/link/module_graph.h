// The declarations that a shader uses, directly or not, and what each name in them means.

#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/link/mentions.h"

namespace shadestep::linking {

struct LoadedModule;

struct LinkedItem {
  LoadedModule* module = nullptr;
  ModuleItem item;
  bool is_used = false;
  bool is_exported = false;  // The shader's own module has it, or has `public import` of it.
  Mentions mentions;
  std::vector<LinkedItem*> targets;    // For each global mention. None if no module declares it.
  NameId name = 0;                     // In the linked text. At first it is only a wish.
  LinkedItem* first_import = nullptr;  // The item that the shader names, and that led to this one.
  Span named_at;                       // Of such an item: where the shader names it.
};

struct LoadedModule : Module {
  uint32_t number = 0;  // In ModuleGraph::modules.
  std::string name;     // As it was first imported.
  bool is_sound = false;
  bool is_used = false;
  std::vector<LinkedItem> linked;  // For each of its items.
  std::multimap<NameId, LinkedItem*> declared;
  std::multimap<NameId, const Import*> imported;
  std::unordered_map<NameId, const Import*> bindings;  // Those of `imported` that were looked up.
  std::unordered_map<NameId, LinkedItem*> meanings;    // Of the bare names that were looked up.
  std::map<std::string, LoadedModule*> found;          // By the path that it asked for.
  std::map<uint32_t, Span> needs;  // By a module's number: where it is first used.
};

struct ModuleGraph {
  NameTable names;
  std::deque<std::string> new_names;  // The text of those that no file has.
  std::deque<LoadedModule> modules;   // The shader's own is first.
  std::vector<LinkedItem*> used;      // Each after one that uses it.
};

// Reports what is wrong to `linking`.
void follow_imports(Linking& linking, ModuleSyntax syntax, uint32_t own_file, const MappedText& own,
                    ModuleGraph& graph);
// See imported_names.
std::vector<ImportedName> list_imports(Linking& linking, ModuleSyntax syntax, uint32_t own_file,
                                       const MappedText& own, const std::vector<std::string>& path);

}  // namespace shadestep::linking
