// Each name has a stack of bindings, threaded through one array. Looking a name up reads the top of
// its stack, and leaving a scope pops what the scope pushed.

#include "compiler/check/resolve.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "compiler/source/suggestion.h"

namespace shadestep::checker {
namespace {

constexpr uint32_t not_global = ~0U;
// A suggestion looks at no more than this many of the nearest names in scope.
constexpr size_t suggestion_reach = 4096;

// What people who know GLSL or HLSL write, and WGSL's name for it.
constexpr auto foreign_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"float", "f32"},
    {"int", "i32"},
    {"uint", "u32"},
    {"half", "f16"},
    {"float2", "vec2f"},
    {"float3", "vec3f"},
    {"float4", "vec4f"},
    {"ivec2", "vec2i"},
    {"ivec3", "vec3i"},
    {"ivec4", "vec4i"},
    {"uvec2", "vec2u"},
    {"uvec3", "vec3u"},
    {"uvec4", "vec4u"},
    {"mat2", "mat2x2f"},
    {"mat3", "mat3x3f"},
    {"mat4", "mat4x4f"},
    {"float4x4", "mat4x4f"},
    {"lerp", "mix"},
    {"frac", "fract"},
    {"rsqrt", "inverseSqrt"},
    {"dFdx", "dpdx"},
    {"dFdy", "dpdy"},
    {"ddx", "dpdx"},
    {"ddy", "dpdy"},
    {"texture", "textureSample"},
    {"texelFetch", "textureLoad"},
    {"textureSize", "textureDimensions"},
});

struct ScopedName {
  NameId name = 0;
  uint32_t id = Resolution::predeclared;
  Span span;
  uint32_t shadowed = 0;  // The binding below it on its name's stack.
  uint32_t global = not_global;
  uint32_t last_user = not_global;
  const Syntax* skipped_by = nullptr;  // A `continue` that reaches the current place without it.
};

class NameResolver {
 public:
  NameResolver(const SyntaxTree& tree, DiagnosticList& diagnostics)
      : tree_(tree),
        diagnostics_(diagnostics),
        bindings_(1),
        top_(tree.names.size()),
        reported_(tree.names.size()) {}

  Resolution run(std::span<const NameId> outer) {
    result_.declarers.resize(tree_.identifier_count + 1);
    result_.globals.resize(tree_.globals.size());
    uint32_t id = tree_.identifier_count;
    for (const NameId name : outer) {
      push({.name = name, .id = ++id, .span = {}});
    }
    scope_ = bindings_.size();
    for (current_ = 0; current_ < tree_.globals.size(); ++current_) {
      if (tree_.globals[current_].form != SyntaxForm::const_assert) {
        declare(tree_.globals[current_].declared_name(), current_);
      }
    }
    for (current_ = 0; current_ < tree_.globals.size(); ++current_) {
      Resolution::Global& global = result_.globals[current_];
      global.first_use = static_cast<uint32_t>(result_.uses.size());
      visit_global(tree_.globals[current_]);
      global.use_count = static_cast<uint32_t>(result_.uses.size()) - global.first_use;
    }
    return std::move(result_);
  }

 private:
  void error(Span span, std::string message, std::vector<Label> labels) {
    result_.globals[current_].has_errors = true;
    if (!diagnostics_.full()) {
      diagnostics_.error(span, std::move(message), std::move(labels));
    }
  }

  void push(ScopedName binding) {
    binding.shadowed = std::exchange(top_[binding.name], static_cast<uint32_t>(bindings_.size()));
    bindings_.push_back(binding);
  }

  template <typename Body>
  void in_scope(const Body& body) {
    const size_t outer = std::exchange(scope_, bindings_.size());
    body();
    for (; bindings_.size() > scope_; bindings_.pop_back()) {
      top_[bindings_.back().name] = bindings_.back().shadowed;
    }
    scope_ = outer;
  }

  void declare(const Syntax& name, uint32_t global = not_global) {
    if (const uint32_t earlier = top_[name.name]; earlier >= scope_) {
      error(name.span,
            fmt::format("'{}' is already declared in this scope", tree_.names.text(name.name)),
            {{bindings_[earlier].span, "it was first declared here"}});
      if (global != not_global) {
        return;
      }
    }
    push({.name = name.name, .id = name.id, .span = name.span, .global = global});
  }

  void look_up(const Syntax& identifier) {
    const uint32_t index = top_[identifier.name];
    if (index == 0) {
      if (tree_.names.word(identifier.name).meaning == WordMeaning::none &&
          !find_builtin_function(tree_.names.text(identifier.name))) {
        report_unknown(identifier);
      }
      return;
    }
    ScopedName& binding = bindings_[index];
    result_.declarers[identifier.id] = binding.id;
    if (binding.global != not_global && std::exchange(binding.last_user, current_) != current_) {
      result_.uses.push_back({binding.global, identifier.span});
    }
    if (const Syntax* jump = std::exchange(binding.skipped_by, nullptr)) {
      error(jump->span,
            fmt::format("this 'continue' skips the declaration of '{}', which 'continuing' uses",
                        tree_.names.text(identifier.name)),
            {{binding.span, "it is declared here"}, {identifier.span, "and used here"}});
    }
  }

  // Once for each name, and not where a syntax error may have hidden its declaration.
  void report_unknown(const Syntax& identifier) {
    result_.declarers[identifier.id] = Resolution::unknown;
    result_.globals[current_].has_errors = true;
    if (tree_.may_have_lost(identifier.name) || diagnostics_.full() || reported_[identifier.name]) {
      return;
    }
    reported_[identifier.name] = true;
    const std::string_view text = tree_.names.text(identifier.name);
    diagnostics_.add({.span = {identifier.span.begin,
                               identifier.span.begin + static_cast<uint32_t>(text.size())},
                      .message = fmt::format("unknown name '{}'", text),
                      .labels = suggest(text),
                      .unknown_name = std::string(text)});
  }

  std::vector<Label> suggest(std::string_view unknown) const {
    for (const auto& [foreign, ours] : foreign_names) {
      if (foreign == unknown) {
        return {{{}, fmt::format("WGSL calls it '{}'", ours)}};
      }
    }
    std::vector<std::string_view> candidates;
    for (size_t i = bindings_.size() - 1; i > 0 && candidates.size() < suggestion_reach; --i) {
      candidates.push_back(tree_.names.text(bindings_[i].name));
    }
    const std::vector<std::string_view> predeclared = predeclared_names();
    candidates.insert(candidates.end(), predeclared.begin(), predeclared.end());
    return did_you_mean(unknown, candidates);
  }

  void visit_all(std::span<const Syntax> nodes) {
    for (const Syntax& node : nodes) {
      // Of the nodes with no children, only `continue` and identifiers matter.
      if (node.count > 0 || node.form >= SyntaxForm::continue_) {
        visit(node);
      }
    }
  }

  // Everything in a declaration but its name.
  void visit_parts(const Syntax& declaration) {
    visit(declaration.attributes());
    visit_all(declaration.children(2));
  }

  void visit_global(const Syntax& global) {
    if (global.form == SyntaxForm::function) {
      visit_function(global);
    } else if (global.form == SyntaxForm::const_assert) {
      visit(global);
    } else {
      visit_parts(global);
    }
  }

  void visit_function(const Syntax& function) {
    visit(function.attributes());
    visit_all(function.parameters());
    visit(function.return_attributes());
    visit(function.type());
    in_scope([&] {
      for (const Syntax& parameter : function.parameters()) {
        declare(parameter.declared_name());
      }
      visit_all(function.body().children());
    });
  }

  void visit(const Syntax& node) {
    switch (node.form) {
      case SyntaxForm::identifier:
        look_up(node);
        visit_all(node.children());
        break;
      case SyntaxForm::parameter:
        visit_parts(node);
        break;
      case SyntaxForm::let:
      case SyntaxForm::var:
      case SyntaxForm::const_:
        visit_parts(node);
        declare(node.declared_name());
        break;
      case SyntaxForm::block:
        in_scope([&] { visit_all(node.children()); });
        break;
      case SyntaxForm::loop:
      case SyntaxForm::for_:
      case SyntaxForm::while_:
        visit_loop(node);
        break;
      case SyntaxForm::continue_:
        first_continue_ = first_continue_ != nullptr ? first_continue_ : &node;
        break;
      default:
        visit_all(node.children());
    }
  }

  void visit_loop(const Syntax& loop) {
    const Syntax* outer = std::exchange(first_continue_, nullptr);
    in_scope([&] {
      if (loop.form != SyntaxForm::loop) {
        visit_all(loop.children());
        return;
      }
      visit_all(loop[0].children());
      for (size_t i = scope_; i < bindings_.size() && first_continue_ != nullptr; ++i) {
        if (bindings_[i].span.begin > first_continue_->span.begin) {
          bindings_[i].skipped_by = first_continue_;
        }
      }
      visit(loop[1]);
    });
    first_continue_ = outer;
  }

  const SyntaxTree& tree_;
  DiagnosticList& diagnostics_;
  Resolution result_;
  std::vector<ScopedName> bindings_;  // The first stands for no binding.
  std::vector<uint32_t> top_;         // By name.
  std::vector<bool> reported_;        // By name.
  size_t scope_ = 0;                  // The innermost scope's first binding.
  uint32_t current_ = 0;              // The global being visited.
  const Syntax* first_continue_ = nullptr;
};

}  // namespace

Resolution resolve_names(const SyntaxTree& tree, std::span<const NameId> outer,
                         DiagnosticList& diagnostics) {
  return NameResolver(tree, diagnostics).run(outer);
}

}  // namespace shadestep::checker
