#include "compiler/link/host_strings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/link/directive_limits.h"
#include "compiler/link/host_program.h"
#include "compiler/link/pieces.h"
#include "compiler/link/preprocessor.h"
#include "compiler/source/byte_order_mark.h"

namespace shadestep {
namespace linking {
namespace {

enum class WgslContent : uint8_t { none, declarations, shader_file, entry_point };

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
// take in a shader file, or else those that declare something.
std::vector<const HostString*> shader_strings(std::string_view file, const HostProgram& program) {
  std::vector<WgslContent> contents;
  contents.reserve(program.strings.size());
  for (const HostString& string : program.strings) {
    contents.push_back(wgsl_content(file, string));
  }
  WgslContent best = WgslContent::declarations;
  for (size_t i = 0; i < contents.size(); ++i) {
    for (const StringPart& part : program.strings[i].parts) {
      if (part.kind != StringPart::Kind::interpolation) {
        continue;
      }
      const HostAssignment* constant = program.constant(part.text, part.span.begin);
      if (constant != nullptr && constant->string) {
        contents[i] = std::max(contents[i], contents[*constant->string]);
      } else if (!(constant != nullptr ? constant->file : included_file(part.text)).empty()) {
        contents[i] = std::max(contents[i], WgslContent::shader_file);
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
  const uint32_t mark = byte_order_mark_size(file);
  std::vector<HostShader> shaders;
  shaders.reserve(strings.size());
  for (const HostString* string : strings) {
    shaders.push_back({string->name, source.place(string->span.begin - mark).line, string->span});
  }
  return shaders;
}

class StringFiller {
 public:
  explicit StringFiller(Linking& linking) : linking_(linking) {}

  const HostProgram& program_of(uint32_t file) { return host(file).program; }

  void fill(uint32_t file, const HostString& string, MappedText& out) {
    open_.insert(&string);
    for (const StringPart& part : string.parts) {
      const FileSpan at{file, part.span};
      if (part.kind == StringPart::Kind::verbatim) {
        out.append(host(file).text, part.span);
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
  struct HostFile {
    MappedText text;
    HostProgram program;
  };
  // A name's one value, and the file that gives it. It may have none.
  struct NamedValue {
    uint32_t file = 0;
    const HostAssignment* value = nullptr;
  };

  HostLanguage language_of(uint32_t file) const { return *host_language(linking_.file(file).path); }

  const HostFile& host(uint32_t file) {
    const auto [known, is_new] = hosts_.try_emplace(file);
    if (is_new) {
      known->second = {linking_.text_of(file),
                       read_host_program(linking_.file(file).text, language_of(file))};
    }
    return known->second;
  }

  void spend(size_t bytes, FileSpan at) {
    spent_ += bytes + 16;
    if (spent_ > limits::pasted_bytes || open_.size() + depth_ > limits::include_depth) {
      throw DirectiveError(
          at, fmt::format("the interpolations pass the limit of {} MiB, or nest deeper than {}",
                          limits::pasted_bytes >> 20U, limits::include_depth));
    }
  }

  // As bundlers do. TypeScript calls its own files `.js`.
  std::optional<uint32_t> find_module(const std::string& name, FileSpan at) {
    const std::string stem = name.substr(0, name.size() - (name.ends_with(".js") ? 3 : 0));
    for (const std::string& path :
         {name, stem + ".ts", stem + ".js", name + "/index.ts", name + "/index.js"}) {
      if (host_language(path) == HostLanguage::javascript) {
        if (const std::optional<uint32_t> file = linking_.import(
                {ImportRequest::Kind::file, path, linking_.file(at.file).path}, at, false)) {
          return file;
        }
      }
    }
    return std::nullopt;
  }

  NamedValue constant_at(std::string_view name, FileSpan at) {
    const HostAssignment* own = program_of(at.file).constant(name, at.span.begin);
    const std::optional<uint32_t> file =
        own != nullptr && !own->module.empty() ? find_module(own->module, at) : std::nullopt;
    return file ? NamedValue{*file, program_of(*file).constant(own->exported, UINT32_MAX - 1)}
                : NamedValue{at.file, own};
  }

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

  // How the host prints a name or a part of one, if that is a number which the program fixes.
  std::optional<std::string> fixed_value(std::string_view expression, FileSpan at) {
    const size_t dot = std::min(expression.find_first_of(".["), expression.size());
    const auto [file, constant] = constant_at(expression.substr(0, dot), at);
    if (constant == nullptr) {
      return std::nullopt;
    }
    if (const auto part = constant->parts.find(expression.substr(dot));
        part != constant->parts.end()) {
      return part->second;
    }
    if (dot < expression.size()) {
      return std::nullopt;
    }
    // It has no value while it is worked out, which ends a cycle.
    const auto [known, is_new] = worked_out_.try_emplace(constant, constant->printed);
    if (is_new && !constant->printed && !constant->expression.empty()) {
      const Span span = constant->expression;
      ++depth_;
      spend(span.size(), at);
      known->second =
          worked_out(linking_.file(file).text.substr(span.begin, span.size()), {file, span});
      --depth_;
    }
    return known->second;
  }

  // Sums and products of whole constants, which every host works out alike.
  std::optional<std::string> worked_out(const std::string& expression, FileSpan at) {
    bool is_whole = expression.find_first_of("/%<>=!~&|^?") == std::string::npos;
    for (const Piece& piece : solid_pieces(expression)) {
      is_whole = is_whole &&
                 (piece.kind != PieceKind::word ||
                  fixed_value(piece.text, at).value_or("none").find_first_not_of("-0123456789") ==
                      std::string::npos);
    }
    if (!is_whole) {
      return std::nullopt;
    }
    const Outcome<int64_t> result = evaluate_integer(expression, [&](const std::string& name) {
      const Outcome<int64_t> value = evaluate_integer(
          linking_.value_or(name, fixed_value(name, at), at).value_or(""), [&](const std::string&) {
            is_whole = false;
            return 0;
          });
      is_whole &= static_cast<bool>(value);
      return value ? *value : 0;
    });
    return result && is_whole ? std::optional(std::to_string(*result)) : std::nullopt;
  }

  void fill_from_file(const std::string& name, uint32_t importer, FileSpan at, MappedText& out) {
    if (const std::optional<uint32_t> file =
            linking_.import({ImportRequest::Kind::file, name, linking_.file(importer).path}, at)) {
      out.append(linking_.text_of(*file));
      linking_.note(LinkEdit::Kind::imported, at,
                    fmt::format("Brings in the whole of '{}'.", name));
    }
  }

  void interpolate(const std::string& expression, FileSpan at, MappedText& out) {
    spend(expression.size(), at);
    const std::string& name = definition_name(expression);
    const UsedDefinition* given = linking_.definition(name);
    const bool is_given =
        given != nullptr && given->from == UsedDefinition::From::user && given->value;
    const auto [home, constant] = is_given ? NamedValue{} : constant_at(expression, at);
    if (constant != nullptr && constant->string) {
      if (const HostString& string = program_of(home).strings[*constant->string];
          !open_.contains(&string)) {
        linking_.note(LinkEdit::Kind::pasted, at,
                      fmt::format("{} is another string of {}.", name,
                                  home == at.file ? "this file" : "the program"));
        return fill(home, string, out);
      }
    }
    if (const std::string file = constant != nullptr ? constant->file : included_file(expression);
        !is_given && !file.empty()) {
      return fill_from_file(file, home, at, out);
    }
    const std::optional<std::string> fixed = fixed_value(expression, at);
    std::optional<std::string> value;
    if (!is_given && !fixed && name != expression) {
      value = printed_literal(expression, language_of(at.file));
      value = value ? value : worked_out(expression, at);
    }
    value = value ? value : linking_.value_or(name, fixed, at);
    if (value) {
      out.append(*value, at);
      linking_.note(LinkEdit::Kind::pasted, at,
                    fmt::format("{} stands for {}.", expression, *value));
    }
  }

  Linking& linking_;
  std::map<uint32_t, HostFile> hosts_;  // By file.
  std::map<const HostAssignment*, std::optional<std::string>> worked_out_;
  size_t depth_ = 0;  // Of the constants being worked out.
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
  StringFiller filler(linking);
  const std::vector<const HostString*> shaders = shader_strings(host.text, filler.program_of(file));
  std::vector<const HostString*> chosen;
  for (size_t i = 0; i < shaders.size(); ++i) {
    if (which.empty() || which == shaders[i]->name || which == std::to_string(i + 1)) {
      chosen.push_back(shaders[i]);
    }
  }
  MappedText text;
  if (shaders.empty()) {
    linking.error({file, {0, host.text.empty() ? 0U : 1U}}, "no string in this file holds WGSL",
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
      filler.fill(file, *chosen[0], text);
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
