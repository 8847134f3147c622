#include "compiler/text/line_map.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "compiler/spirv/assembly.h"
#include "compiler/spirv/binary.h"
#include "compiler/syntax/lexer.h"

namespace shadestep {
namespace {

constexpr std::string_view directive = "#line ";

// Whether a line number may stand before it. Nothing may come between a merge and its branch.
bool takes_line(spv::Op op, spv::Op previous) {
  const bool structural = op == spv::OpLabel || op == spv::OpPhi || op == spv::OpVariable ||
                          op == spv::OpFunctionParameter || op == spv::OpFunctionEnd;
  return !structural && previous != spv::OpSelectionMerge && previous != spv::OpLoopMerge;
}

// Falling out of a block prints nothing, so its branch must not claim the lines that follow.
bool prints_nothing(spv::Op op, Node origin) {
  return (op == spv::OpBranch && origin.is(Kind::if_ | Kind::case_)) || op == spv::OpUnreachable;
}

// Declarations get no directives. They are found by the names that the module gave them.
class Declarations {
 public:
  explicit Declarations(const SpirvModule& module) {
    const auto instructions = spirv::instructions_of(module.words);
    for (size_t i = 0; i < instructions.size(); ++i) {
      const spv::Op op = instructions[i].op();
      const Node origin = module.origins[i];
      if (origin && (op == spv::OpName || op == spv::OpMemberName)) {
        const std::string_view name = instructions[i].text_at(op == spv::OpName ? 1 : 2);
        by_name_[name] = origin;
        if (op == spv::OpMemberName) {
          member_names_[origin] = name;
        }
      }
    }
  }

  // The last name on a line is the one declared. Where members of several structs share it, the
  // struct that was declared last decides.
  Node declared_by(std::string_view line) {
    Node found;
    while (!line.empty()) {
      const auto length =
          static_cast<size_t>(std::ranges::find_if_not(line, may_be_in_word) - line.begin());
      if (const Node named = find(own_name(line.substr(0, length)))) {
        found = named;
      }
      line.remove_prefix(std::max<size_t>(length, 1));
    }
    if (found && found.is(Kind::structure) && found != structure_) {
      enter(found);
    }
    return found;
  }

 private:
  // HLSL joins the name of a constant buffer to those of its members: `params_tint`.
  std::string_view own_name(std::string_view word) const {
    for (size_t at = word.find('_'); at != std::string_view::npos && !by_name_.contains(word);
         at = word.find('_', at + 1)) {
      if (by_name_.contains(word.substr(0, at)) && by_name_.contains(word.substr(at + 1))) {
        return word.substr(at + 1);
      }
    }
    return word;
  }

  Node find(std::string_view name) const {
    for (const auto* names : {&members_, &by_name_}) {
      if (const auto found = names->find(name); found != names->end()) {
        return found->second;
      }
    }
    return {};
  }

  void enter(Node structure) {
    structure_ = structure;
    members_ = Names();
    for (const Node member : structure.children()) {
      if (const auto name = member_names_.find(member); name != member_names_.end()) {
        members_[name->second] = member;
      }
    }
  }

  using Names = std::unordered_map<std::string_view, Node>;

  Names by_name_;
  std::unordered_map<Node, std::string_view> member_names_;
  Names members_;  // Of `structure_`.
  Node structure_;
};

bool is_only_punctuation(std::string_view line) {
  return line.find_first_not_of(" {};") == std::string_view::npos;
}

// An edit and its lines lend each other the origin that either lacks.
void place_edit(FoundEdit found, std::span<const uint32_t> new_lines, const SpirvModule& module,
                TargetText& text) {
  ForcedEdit edit{std::move(found.topic), std::move(found.why),
                  found.instruction ? module.origins[*found.instruction] : Node{}};
  for (const uint32_t old_line : found.lines) {
    Node& origin = text.lines[edit.lines.emplace_back(new_lines[old_line])];
    edit.origin = edit.origin ? edit.origin : origin;
    origin = origin ? origin : edit.origin;
  }
  text.edits.push_back(std::move(edit));
}

}  // namespace

std::vector<uint32_t> number_instructions(const SpirvModule& module) {
  const spirv::Id file = module.words[spirv::id_bound_word];
  spirv::Instructions result;
  result.words.assign(module.words.begin(), module.words.begin() + spirv::header_words);
  result.words[spirv::id_bound_word] = file + 1;

  const auto instructions = spirv::instructions_of(module.words);
  bool has_file = false;
  bool in_functions = false;
  // A directive in a loop's first block would keep SPIRV-Cross from writing `for` or `while`.
  int labels_until_body = 0;
  spv::Op previous = spv::OpNop;
  for (uint32_t i = 0; i < instructions.size(); ++i) {
    const spv::Op op = instructions[i].op();
    const Node origin = module.origins[i];
    if (op == spv::OpLine) {
      continue;
    }
    if (op == spv::OpName && !std::exchange(has_file, true)) {
      result.add({}, spv::OpString, {file, 0});
    }
    in_functions = in_functions || op == spv::OpFunction;
    labels_until_body =
        op == spv::OpLoopMerge ? 2 : labels_until_body - (op == spv::OpLabel ? 1 : 0);
    const bool opens_function =
        op == spv::OpLabel && (previous == spv::OpFunction || previous == spv::OpFunctionParameter);
    const bool in_body = in_functions && op != spv::OpFunction && labels_until_body <= 0;
    if (origin &&
        (opens_function || (in_body && takes_line(op, previous) && !prints_nothing(op, origin)))) {
      result.add({}, spv::OpLine, {file, i, 0});
    }
    result.words.insert(result.words.end(), instructions[i].words.begin(),
                        instructions[i].words.end());
    previous = op;
  }
  return std::move(result.words);
}

TargetText map_lines(Translation translation, const SpirvModule& module) {
  Declarations declarations(module);
  TargetText result;
  std::vector<uint32_t> new_lines;
  Node current;
  for (std::string_view text = translation.text; !text.empty();) {
    new_lines.push_back(static_cast<uint32_t>(result.lines.size()));
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(directive)) {
      size_t index = 0;
      std::from_chars(line.data() + directive.size(), line.data() + line.size(), index);
      current = module.origins[index];
    } else if (line.find("GL_GOOGLE_cpp_style_line_directive") == std::string_view::npos) {
      result.text.append(line).push_back('\n');
      current = line == "}" ? Node{} : current;
      const bool blank = is_only_punctuation(line);
      result.lines.push_back(blank ? Node{} : current ? current : declarations.declared_by(line));
    }
  }
  for (FoundEdit& edit : translation.edits) {
    place_edit(std::move(edit), new_lines, module, result);
  }
  return result;
}

}  // namespace shadestep
