// Puts a struct's members in another order in the user's own text, and changes nothing else of it.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/layout/shrink.h"
#include "compiler/link/link.h"
#include "compiler/syntax/lexer.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// One entry of a list: a member or an argument.
struct CommaItem {
  Span text;    // With the comments before it.
  Span remark;  // From its comma to the end of a comment on the same line. Empty if there is none.
};

class Reorderer {
 public:
  // Only `lists` need be WGSL.
  Reorderer(const std::string& text, std::span<const Span> lists,
            const std::vector<uint32_t>& order)
      : text_(text), order_(order), wgsl_(text.size(), ' ') {
    for (const Span list : lists) {
      wgsl_.replace(list.begin, list.size(), slice(list));
    }
    tokens_ = tokenize(wgsl_, names_, Comments::keep);
  }

  // The list that the first `opener` from `offset` on begins.
  void add_list(uint32_t offset, TokenKind opener) {
    auto at = std::ranges::lower_bound(tokens_, offset, {}, [](Token t) { return t.span.begin; });
    at = std::find_if(at, tokens_.end(), [&](Token token) { return token.kind == opener; });
    size_t next = static_cast<size_t>(at - tokens_.begin()) + 1;
    next += is_remark(next) ? 1 : 0;
    std::vector<CommaItem> items(order_.size());
    for (CommaItem& item : items) {
      item = read_item(next);
    }
    lists_.emplace(items.front().text.begin, std::move(items));
  }

  // A stretch of the text, with the lists in it reordered. `inside` is a list that it is part of.
  std::string rewritten(Span span, const std::vector<CommaItem>* inside = nullptr) const {
    std::string out;
    uint32_t at = span.begin;
    auto list = lists_.lower_bound(at);
    if (list != lists_.end() && &list->second == inside) {
      ++list;
    }
    for (; list != lists_.end() && list->first < span.end; list = lists_.lower_bound(at)) {
      const std::vector<CommaItem>& items = list->second;
      for (size_t i = 0; i < items.size(); ++i) {
        out += slice({at, items[i].text.begin});
        out += rewritten(items[order_[i]].text, &items);
        out += slice({items[i].text.end, items[i].remark.begin});
        at = items[i].remark.end;
        out += remark_before(items[order_[i]].remark, at);
      }
    }
    return out.append(slice({at, span.end}));
  }

 private:
  std::string_view slice(Span span) const {
    return std::string_view(text_).substr(span.begin, span.size());
  }

  // A `//` comment that ends a line of code.
  bool is_remark(size_t index) const {
    return tokens_[index].kind == TokenKind::comment &&
           slice(tokens_[index].span).starts_with("//") &&
           slice({tokens_[index - 1].span.end, tokens_[index].span.begin}).find('\n') ==
               std::string_view::npos;
  }

  // The one that the file has there.
  const char* line_end(uint32_t offset) const {
    return text_.compare(offset, 2, "\r\n") == 0 ? "\r\n" : text_[offset] == '\r' ? "\r" : "\n";
  }

  // A remark must not swallow what follows it in its new place.
  std::string remark_before(Span remark, uint32_t next) const {
    const size_t code = text_.find_first_not_of(" \t\r", next);
    const bool ends_line = code == std::string::npos || text_[code] == '\n';
    return std::string(slice(remark)) + (remark.empty() || ends_line ? "" : line_end(remark.end));
  }

  CommaItem read_item(size_t& next) const {
    CommaItem item{tokens_[next].span};
    size_t after = next;
    for (int depth = 0;; ++next) {
      const TokenKind kind = tokens_[next].kind;
      if (kind >= TokenKind::open_paren && kind <= TokenKind::close_template) {
        const bool opens =
            (static_cast<int>(kind) - static_cast<int>(TokenKind::open_paren)) % 2 == 0;
        depth += opens ? 1 : -1;
      }
      if (depth < 0 || (depth == 0 && kind == TokenKind::comma)) {
        after = kind == TokenKind::comma ? next + 1 : after;
        break;
      }
      if (kind != TokenKind::comment) {
        item.text.end = tokens_[next].span.end;
        after = next + 1;
      }
    }
    next = after + (is_remark(after) ? 1 : 0);
    item.remark = {tokens_[after - 1].span.end, tokens_[next - 1].span.end};
    return item;
  }

  const std::string& text_;
  const std::vector<uint32_t>& order_;
  std::string wgsl_;
  NameTable names_;
  std::vector<Token> tokens_;
  std::map<uint32_t, std::vector<CommaItem>> lists_;  // By where they begin.
};

// Whether an argument with an effect would change places with one that could notice.
bool reorders_effects(Construct constructor, const std::vector<uint32_t>& order) {
  int64_t last_effect = -1;
  int64_t last_observer = -1;
  for (const uint32_t index : order) {
    const Node argument = constructor.arguments()[index];
    const bool acts = argument.contains(Trait::effect);
    const bool observes =
        acts || argument.contains(Kind::load | Trait::atomic_call | Trait::texture_call);
    if ((acts && last_observer > index) || (observes && last_effect > index)) {
      return true;
    }
    last_effect = acts ? index : last_effect;
    last_observer = observes ? std::max<int64_t>(last_observer, index) : last_observer;
  }
  return false;
}

// The struct's declaration, then the constructors that have arguments.
std::vector<Span> spans_of_lists(const Program& program, Type structure) {
  std::vector<Span> lists{program.declaration(structure.symbol()).span()};
  for_each<Construct>(program.root(), [&](Construct constructor) {
    if (constructor.type() == structure && !constructor.arguments().empty()) {
      lists.push_back(constructor.span());
    }
  });
  return lists;
}

// Where inactive code constructs the type that has this name, or gives it another.
std::optional<Span> find_unseen_use(std::string_view text, Span inactive, std::string_view name) {
  constexpr std::string_view blanks = " \t\r\n";
  for (size_t at = text.find(name, inactive.begin); at < inactive.end;
       at = text.find(name, at + 1)) {
    const size_t before = text.substr(0, at).find_last_not_of(blanks);
    const size_t after = text.find_first_not_of(blanks, at + name.size());
    if (after != std::string_view::npos && (at == 0 || !may_be_in_word(text[at - 1])) &&
        (text[after] == '(' ||
         (text[after] == ';' && before != std::string_view::npos && text[before] == '='))) {
      return Span{static_cast<uint32_t>(at), static_cast<uint32_t>(at + name.size())};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Failure> check_reorderable(const Linked& linked, Type structure) {
  if (!linked.wgsl) {
    return std::nullopt;
  }
  const auto refuse = [&](std::string_view why, Span at) {
    return Failure(FailureKind::unsupported,
                   fmt::format("'{}' must be reordered by hand: {}", structure.name(), why), at);
  };
  const Source& source = *linked.source;
  const Program& program = linked.checked.program;
  for (const Span list : spans_of_lists(program, structure)) {
    if (list.begin < source.files().back().span.begin) {
      return refuse("it is declared or constructed in a file that other shaders may use", list);
    }
    const std::string_view text = source.text(list);
    const bool is_edited = std::ranges::any_of(linked.edits, [&](const LinkEdit& edit) {
      return (edit.kind == LinkEdit::Kind::dropped || edit.kind == LinkEdit::Kind::pasted) &&
             edit.span.begin < list.end && list.begin < edit.span.end;
    });
    if (is_edited || text.find_first_of("#\\\"") != std::string_view::npos ||
        text.find("@if") != std::string_view::npos) {
      return refuse("a definition, or the host's quoting, has a part in this text", list);
    }
  }
  for (const Node global : program.globals()) {
    if (!global.is(Kind::structure | Kind::alias) || global.type() != structure) {
      continue;
    }
    for (const LinkEdit& edit : linked.edits) {
      if (const auto use = edit.kind == LinkEdit::Kind::dropped
                               ? find_unseen_use(source.text(), edit.span, program.name(global))
                               : std::nullopt) {
        return refuse("inactive code uses it here, and would be left in the old order", *use);
      }
    }
  }
  return std::nullopt;
}

Outcome<std::string> reorder_in_source(const std::string& text, Span part, const Program& program,
                                       Type structure, const MemberOrder& order) {
  Reorderer reorderer(text, spans_of_lists(program, structure), order.members);
  reorderer.add_list(program.declaration(structure.symbol()).span().begin, TokenKind::open_brace);
  std::optional<Span> unsafe;
  for_each<Construct>(program.root(), [&](Construct constructor) {
    if (constructor.type() == structure && !constructor.arguments().empty()) {
      reorderer.add_list(constructor.type_name().span().end, TokenKind::open_paren);
      if (!unsafe && reorders_effects(constructor, order.members)) {
        unsafe = constructor.span();
      }
    }
  });
  if (unsafe) {
    return Failure(FailureKind::unsupported,
                   fmt::format("reordering the arguments of this '{}' would change when a function "
                               "is called; put the call in a 'let' first",
                               structure.name()),
                   *unsafe);
  }
  return reorderer.rewritten(part);
}

}  // namespace shadestep
