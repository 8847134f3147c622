#include "compiler/link/host_strings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/link/directive_limits.h"
#include "compiler/link/host_program.h"
#include "compiler/link/pieces.h"
#include "compiler/link/preprocessor.h"

namespace shadestep {
namespace linking {
namespace {

enum class WgslContent : uint8_t { none, declarations, entry_point };

WgslContent wgsl_content(std::string_view file, const HostString& string) {
  std::string text;
  for (const StringPart& part : string.parts) {
    text += part.kind == StringPart::Kind::verbatim ? file.substr(part.span.begin, part.span.size())
            : part.kind == StringPart::Kind::escape ? std::string_view(part.text)
                                                    : "x";
  }
  const std::vector<Piece> pieces = solid_pieces(text);
  bool has_stage = false;
  bool declares = false;
  for (size_t i = 0; i + 2 < pieces.size(); ++i) {
    const std::string_view next = pieces[i + 1].text;
    has_stage |=
        pieces[i].text == "@" && (next == "vertex" || next == "fragment" || next == "compute");
    declares |= (pieces[i].text == "fn" && pieces[i + 2].text == "(") ||
                (pieces[i].text == "struct" && pieces[i + 2].text == "{");
  }
  return !declares   ? WgslContent::none
         : has_stage ? WgslContent::entry_point
                     : WgslContent::declarations;
}

// Those with an entry point, their own or in a string that they take in. With none, those that
// declare something.
std::vector<const HostString*> shader_strings(std::string_view file, const HostProgram& program) {
  std::vector<WgslContent> contents;
  contents.reserve(program.strings.size());
  for (const HostString& string : program.strings) {
    contents.push_back(wgsl_content(file, string));
  }
  WgslContent best = WgslContent::declarations;
  for (size_t i = 0; i < contents.size(); ++i) {
    for (const StringPart& part : program.strings[i].parts) {
      const HostAssignment* constant = part.kind == StringPart::Kind::interpolation
                                           ? program.constant(part.text, part.span.begin)
                                           : nullptr;
      if (constant != nullptr && constant->string) {
        contents[i] = std::max(contents[i], contents[*constant->string]);
      }
    }
    best = std::max(best, contents[i]);
  }
  std::vector<const HostString*> shaders;
  for (size_t i = 0; i < contents.size(); ++i) {
    if (contents[i] == best) {
      shaders.push_back(&program.strings[i]);
    }
  }
  return shaders;
}

std::vector<HostShader> described(std::string_view file,
                                  const std::vector<const HostString*>& strings) {
  const Source source({}, file);
  const size_t mark = file.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  std::vector<HostShader> shaders;
  shaders.reserve(strings.size());
  for (const HostString* string : strings) {
    shaders.push_back({string->name,
                       source.place(static_cast<uint32_t>(string->span.begin - mark)).line,
                       string->span});
  }
  return shaders;
}

class StringFiller {
 public:
  StringFiller(Linking& linking, uint32_t file, const HostProgram& program)
      : linking_(linking), file_(file), host_(linking.text_of(file)), program_(program) {}

  void fill(const HostString& string, MappedText& out) {
    open_.insert(&string);
    for (const StringPart& part : string.parts) {
      const FileSpan at{file_, part.span};
      if (part.kind == StringPart::Kind::verbatim) {
        out.append(host_, part.span);
      } else if (part.kind == StringPart::Kind::escape) {
        out.append(part.text, at);
      } else {
        interpolate(part.text, at, out);
      }
      if (out.text().size() > limits::file_bytes) {
        throw DirectiveError(at, fmt::format("the string grows past the limit of {} MiB",
                                             limits::file_bytes >> 20U));
      }
    }
    open_.erase(&string);
  }

 private:
  // `sizes.x` is `sizes_x`, and a second expression with the same words gets a number.
  const std::string& definition_name(const std::string& expression) {
    const auto [known, is_new] = names_.try_emplace(expression);
    if (is_new) {
      std::vector<std::string_view> words;
      for (const Piece& piece : solid_pieces(expression)) {
        if (piece.kind == PieceKind::word && words.size() < 4) {
          words.push_back(piece.text);
        }
      }
      std::string name = words.empty() ? "value" : fmt::format("{}", fmt::join(words, "_"));
      // A plain name is kept for the expression that is only that name.
      name += name != expression && words.size() == 1 ? "_value" : "";
      const uint32_t uses = ++name_uses_[name];
      known->second = uses == 1 ? name : fmt::format("{}_{}", name, uses);
    }
    return known->second;
  }

  std::optional<std::string> plain_value(const std::string& name, FileSpan at) {
    const HostAssignment* constant = program_.constant(name, at.span.begin);
    return linking_.value_or(name, constant != nullptr ? constant->printed : std::nullopt, at);
  }

  // Sums and products of whole constants, which every host works out alike.
  std::optional<std::string> worked_out(const std::string& expression, FileSpan at) {
    bool is_whole = expression.find_first_of("/%<>=!~&|^?") == std::string::npos;
    for (const Piece& piece : solid_pieces(expression)) {
      const HostAssignment* constant = program_.constant(piece.text, at.span.begin);
      is_whole &= piece.kind != PieceKind::word ||
                  (constant != nullptr && constant->printed &&
                   constant->printed->find_first_not_of("-0123456789") == std::string::npos);
    }
    if (!is_whole) {
      return std::nullopt;
    }
    const Outcome<int64_t> result = evaluate_integer(expression, [&](const std::string& name) {
      const Outcome<int64_t> value =
          evaluate_integer(plain_value(name, at).value_or(""), [&](const std::string&) {
            is_whole = false;
            return 0;
          });
      is_whole &= static_cast<bool>(value);
      return value ? *value : 0;
    });
    return result && is_whole ? std::optional(std::to_string(*result)) : std::nullopt;
  }

  void fill_from_file(const std::string& name, FileSpan at, MappedText& out) {
    if (const std::optional<uint32_t> file =
            linking_.import({ImportRequest::Kind::file, name, linking_.file(file_).path}, at)) {
      const MappedText text = linking_.text_of(*file);
      out.append(text, {0, static_cast<uint32_t>(text.text().size())});
      linking_.note(LinkEdit::Kind::imported, at,
                    fmt::format("Brings in the whole of '{}'.", name));
    }
  }

  void interpolate(const std::string& expression, FileSpan at, MappedText& out) {
    spent_ += expression.size() + 16;
    if (spent_ > limits::pasted_bytes || open_.size() > limits::include_depth) {
      throw DirectiveError(
          at, fmt::format("the interpolations pass the limit of {} MiB, or nest deeper than {}",
                          limits::pasted_bytes >> 20U, limits::include_depth));
    }
    const std::string& name = definition_name(expression);
    const UsedDefinition* given = linking_.definition(name);
    const bool is_given =
        given != nullptr && given->from == UsedDefinition::From::user && given->value;
    const HostAssignment* constant = program_.constant(expression, at.span.begin);
    if (!is_given && constant != nullptr && constant->string &&
        !open_.contains(&program_.strings[*constant->string])) {
      linking_.note(LinkEdit::Kind::pasted, at,
                    fmt::format("{} is another string of this file.", name));
      fill(program_.strings[*constant->string], out);
      return;
    }
    if (const std::string file = constant != nullptr ? constant->file : included_file(expression);
        !is_given && !file.empty()) {
      fill_from_file(file, at, out);
      return;
    }
    std::optional<std::string> value;
    if (!is_given && name != expression) {
      value = printed_literal(expression, *host_language(linking_.file(file_).path));
      value = value ? value : worked_out(expression, at);
    }
    if (!value) {
      value = name == expression ? plain_value(name, at) : linking_.value(name, at);
    }
    if (value) {
      out.append(*value, at);
      linking_.note(LinkEdit::Kind::pasted, at,
                    fmt::format("{} stands for {}.", expression, *value));
    }
  }

  Linking& linking_;
  uint32_t file_;
  MappedText host_;
  const HostProgram& program_;
  std::set<const HostString*> open_;
  std::map<std::string, std::string> names_;  // By expression.
  std::map<std::string, uint32_t> name_uses_;
  size_t spent_ = 0;
};

std::string listed(const std::vector<HostShader>& shaders) {
  std::vector<std::string> items;
  items.reserve(shaders.size());
  for (const HostShader& shader : shaders) {
    items.push_back(fmt::format("{}{} (line {})", items.size() + 1,
                                shader.name.empty() ? "" : fmt::format(" '{}'", shader.name),
                                shader.line));
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace

MappedText read_host_string(Linking& linking, uint32_t file, const std::string& which) {
  const ShaderFile& host = linking.file(file);
  const HostProgram program = read_host_program(host.text, *host_language(host.path));
  const std::vector<const HostString*> shaders = shader_strings(host.text, program);
  std::vector<const HostString*> chosen;
  for (size_t i = 0; i < shaders.size(); ++i) {
    if (which.empty() || which == shaders[i]->name || which == std::to_string(i + 1)) {
      chosen.push_back(shaders[i]);
    }
  }
  MappedText text;
  if (shaders.empty()) {
    linking.error({file, {}}, "no string in this file holds WGSL",
                  {"if the program reads its shader from another file, open that one"});
  } else if (chosen.size() != 1) {
    const std::string trouble =
        which.empty()    ? fmt::format("this file has {} shaders", shaders.size())
        : chosen.empty() ? fmt::format("this file has no shader '{}'", which)
                         : fmt::format("several shaders are called '{}'", which);
    linking.error({file, {shaders[0]->span.begin, shaders[0]->span.begin + 1}},
                  fmt::format("{}; choose with --string from {}", trouble,
                              listed(described(host.text, shaders))));
  } else {
    try {
      StringFiller(linking, file, program).fill(*chosen[0], text);
    } catch (const DirectiveError& error) {
      linking.error(error.at, error.message);
      return {};
    }
  }
  return text;
}

}  // namespace linking

bool is_host_file(std::string_view path) { return linking::host_language(path).has_value(); }

std::vector<HostShader> host_shaders(const ShaderFile& file) {
  const std::optional<linking::HostLanguage> language = linking::host_language(file.path);
  if (!language) {
    return {};
  }
  const linking::HostProgram program = linking::read_host_program(file.text, *language);
  return linking::described(file.text, linking::shader_strings(file.text, program));
}

}  // namespace shadestep
