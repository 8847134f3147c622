#include "compiler/link/macros.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/link/directive_limits.h"

namespace shadestep::linking {

// A piece on its way through replacement.
struct Macros::Item {
  PieceKind kind = PieceKind::sign;
  std::string text;
  Span span;  // In the code: its own place if it is `copied`, and else that of the macro's name.
  bool copied = false;
  bool final = false;   // It names a macro inside that macro's own text, so it stays for good.
  bool closes = false;  // It is no text, but marks the end of the named macro's.
};

// Replaced text that is to be read again, and then the rest of the code.
class Macros::Input {
 public:
  Input(std::set<std::string>& expanding, std::string_view code, uint32_t at)
      : expanding_(expanding), code_(code), at_(at) {}

  uint32_t position() const { return at_; }
  void put_back(const Items& items) {
    pending_.insert(pending_.end(), items.rbegin(), items.rend());
  }

  std::optional<Item> next_pending() {
    while (!pending_.empty()) {
      Item item = std::move(pending_.back());
      pending_.pop_back();
      if (!item.closes) {
        item.final |= item.kind == PieceKind::word && expanding_.contains(item.text);
        return item;
      }
      expanding_.erase(item.text);
    }
    return std::nullopt;
  }

  std::optional<Item> next() {
    if (std::optional<Item> item = next_pending(); item || at_ >= code_.size()) {
      return item;
    }
    const Piece piece = piece_at(code_, at_);
    at_ = piece.span.end;
    return Item{piece.kind, std::string(piece.text), piece.span, true};
  }

 private:
  std::set<std::string>& expanding_;
  std::string_view code_;
  uint32_t at_;
  Items pending_;  // The next is last.
};

void Macros::define(const Directive& directive) {
  const auto [name, rest] = directive.split_name();
  with_parameters_.erase(name);
  if (!rest.starts_with('(')) {
    linking_.define(name, std::string(without_blanks_around(rest)));
    return;
  }
  const size_t close = rest.find(')');
  std::string inside(without_blanks_around(std::string_view(rest).substr(1, close - 1)));
  const bool takes_rest = inside.ends_with("...");
  if (takes_rest) {
    inside.replace(inside.size() - 3, 3, " __VA_ARGS__");
  }
  const std::vector<Piece> list = solid_pieces(inside);
  std::vector<std::string> parameters;
  bool is_list = close != std::string::npos && (list.empty() || list.size() % 2 == 1);
  for (size_t i = 0; i < list.size(); i += 2) {
    is_list &= list[i].kind == PieceKind::word && (i == 0 || list[i - 1].text == ",");
    parameters.emplace_back(list[i].text);
  }
  if (!is_list || parameters.size() > limits::parameters) {
    throw DirectiveError(directive.at,
                         fmt::format("a macro's parameters are up to {} names between '(' and ')', "
                                     "with commas between them",
                                     limits::parameters));
  }
  with_parameters_[name] = {parameters, std::string(without_blanks_around(rest.substr(close + 1))),
                            takes_rest};
  linking_.define(name, "");
}

void Macros::undefine(const std::string& name) {
  with_parameters_.erase(name);
  linking_.define(name, std::nullopt);
}

void Macros::spend(size_t bytes) {
  spent_ += bytes;
  if (spent_ > limits::pasted_bytes) {
    throw DirectiveError(use_, fmt::format("the macros grow past the limit of {} MiB of text",
                                           limits::pasted_bytes >> 20U));
  }
}

std::optional<Macros::Macro> Macros::find(const std::string& name) {
  if (const auto found = with_parameters_.find(name); found != with_parameters_.end()) {
    return found->second;
  }
  const UsedDefinition* definition = linking_.definition(name);
  if (definition == nullptr || definition->value.value_or("").empty()) {
    return std::nullopt;
  }
  return Macro{std::nullopt, *linking_.value(name, use_)};
}

// None if no `(` follows.
std::optional<std::vector<Macros::Items>> Macros::take_arguments(const Macro& macro,
                                                                 const Item& name, Input& input) {
  Items skipped;
  while (std::optional<Item> item = input.next()) {
    spend(1);
    skipped.push_back(std::move(*item));
    if (!Piece{.kind = skipped.back().kind}.is_space()) {
      break;
    }
  }
  if (skipped.empty() || skipped.back().text != "(") {
    input.put_back(skipped);
    return std::nullopt;
  }
  std::vector<Items> arguments(1);
  uint32_t open = 1;
  while (std::optional<Item> item = input.next()) {
    spend(item->text.size());
    open += item->text == "(" ? 1 : 0;
    open -= item->text == ")" ? 1 : 0;
    const bool is_in_rest = macro.takes_rest && arguments.size() == macro.parameters->size();
    if (open == 0 || (open == 1 && item->text == "," && !is_in_rest)) {
      if (!arguments.back().empty() && arguments.back().back().kind == PieceKind::blank) {
        arguments.back().pop_back();
      }
      if (open == 0) {
        return arguments;
      }
      arguments.emplace_back();
    } else if (!Piece{.kind = item->kind}.is_space()) {
      arguments.back().push_back(std::move(*item));
    } else if (!arguments.back().empty() && arguments.back().back().kind != PieceKind::blank) {
      arguments.back().push_back({PieceKind::blank, " ", item->span});
    }
  }
  throw DirectiveError(use_, fmt::format("the arguments of the macro '{}' have no ')'", name.text));
}

Macros::Items Macros::expand_argument(const Items& argument, uint32_t depth) {
  if (depth > limits::directive_depth) {
    throw DirectiveError(use_, fmt::format("macros nest in arguments deeper than the limit of {}",
                                           limits::directive_depth));
  }
  Input input(expanding_, {}, 0);
  input.put_back(argument);
  Items expanded;
  while (std::optional<Item> item = input.next_pending()) {
    spend(item->text.size());
    if (!replace(*item, input, depth)) {
      expanded.push_back(std::move(*item));
    }
  }
  return expanded;
}

Macros::Items Macros::substitute(const Macro& macro, const Item& name,
                                 const std::vector<Items>& arguments, uint32_t depth) {
  const std::vector<std::string> parameters = macro.parameters.value_or(std::vector<std::string>{});
  const std::string_view body = macro.body;
  const auto joint_at = [&](uint32_t at) {
    return without_blanks_around(body.substr(at)).starts_with("##");
  };
  Items items;
  bool joins = false;  // `##` makes one piece of its two neighbours.
  bool has_left = false;
  for (uint32_t at = 0; at < body.size();) {
    const Piece piece = piece_at(body, at);
    if (piece.text == "#" && joint_at(at)) {
      joins = true;
      at += 2;
      continue;
    }
    at = piece.span.end;
    if (piece.is_space() && (joins || joint_at(at))) {
      continue;
    }
    Items next{{piece.kind, std::string(piece.text), name.span}};
    if (const auto found = std::ranges::find(parameters, piece.text); found != parameters.end()) {
      const Items& argument = arguments[found - parameters.begin()];
      next = joins || joint_at(at) ? argument : expand_argument(argument, depth + 1);
    }
    for (Item& item : next) {
      spend(item.text.size());
      if (joins && has_left && &item == next.data()) {
        items.back() = {items.back().kind, items.back().text + item.text, name.span};
        spend(items.back().text.size());
      } else {
        items.push_back(std::move(item));
      }
    }
    has_left = !next.empty() || (joins && has_left);
    joins = false;
  }
  return items;
}

// If `name` uses a macro, puts that macro's text in front of the input.
bool Macros::replace(Item& name, Input& input, uint32_t depth) {
  const std::optional<Macro> macro =
      name.kind == PieceKind::word && !name.final ? find(name.text) : std::nullopt;
  if (!macro) {
    return false;
  }
  spend(macro->body.size() + name.text.size());
  std::vector<Items> arguments;
  if (macro->parameters) {
    std::optional<std::vector<Items>> given = take_arguments(*macro, name, input);
    if (!given) {
      return false;
    }
    arguments = std::move(*given);
    const size_t wanted = macro->parameters->size();
    if (macro->takes_rest && arguments.size() + 1 == wanted) {
      arguments.emplace_back();
    }
    if (arguments.size() != wanted &&
        (wanted != 0 || arguments.size() > 1 || !arguments[0].empty())) {
      throw DirectiveError(
          use_, fmt::format("the macro '{}' takes {} argument{}, not {}", name.text, wanted,
                            wanted == 1 ? "" : "s", arguments.size()));
    }
  }
  Items items = substitute(*macro, name, arguments, depth);
  items.push_back({.text = name.text, .closes = true});
  expanding_.insert(name.text);
  input.put_back(items);
  return true;
}

void Macros::expand(const MappedText& text, Span code, MappedText& out) {
  const std::string_view bytes = std::string_view(text.text()).substr(0, code.end);
  // Two signs that were apart, as in `-N` where N is `-1`, must not become one.
  const auto keep_apart = [&](char next) {
    if (out.text().ends_with(next) && std::string_view("+-&|/").find(next) != std::string::npos) {
      out.append(" ", use_);
    }
  };
  uint32_t copied = code.begin;
  for (uint32_t at = code.begin; at < code.end;) {
    const Piece piece = piece_at(bytes, at);
    at = piece.span.end;
    if (piece.kind != PieceKind::word) {
      continue;
    }
    Item name{piece.kind, std::string(piece.text), piece.span, true};
    if (linking_.definition(name.text) == nullptr) {
      continue;
    }
    use_ = text.origin(piece.span);
    Input input(expanding_, bytes, at);
    if (!replace(name, input, 0)) {
      continue;
    }
    out.append(text, {copied, piece.span.begin});
    const size_t begin = out.text().size();
    std::optional<Item> last;
    while (std::optional<Item> item = input.next_pending()) {
      if (replace(*item, input, 0)) {
        last.reset();
        continue;
      }
      if (!last || last->copied != item->copied) {
        keep_apart(item->text[0]);
      }
      item->copied ? out.append(text, item->span) : out.append(item->text, text.origin(item->span));
      last = std::move(item);
    }
    copied = at = input.position();
    constexpr size_t longest_shown = 80;
    const std::string_view result = std::string_view(out.text()).substr(begin);
    linking_.note(LinkEdit::Kind::pasted, text.origin({piece.span.begin, at}),
                  result.size() > longest_shown
                      ? fmt::format("The macro {} is replaced by its text.", name.text)
                      : fmt::format("{} stands for {}.", name.text, result));
    keep_apart(at < code.end ? bytes[at] : ' ');
  }
  out.append(text, {copied, code.end});
}

std::string Macros::expand(std::string_view text, FileSpan at) {
  use_ = at;
  Items items;
  for (Input input(expanding_, text, 0); std::optional<Item> item = input.next();) {
    items.push_back(std::move(*item));
  }
  std::string expanded;
  for (const Item& item : expand_argument(items, 0)) {
    expanded += item.text;
  }
  return expanded;
}

}  // namespace shadestep::linking
