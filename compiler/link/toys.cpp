#include "compiler/link/toys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/link/c_preprocessor.h"
#include "compiler/link/toy_prelude.h"
#include "compiler/source/encoding.h"

namespace shadestep::linking {
namespace {

constexpr uint32_t toy_string_length = 20;
constexpr uint32_t toy_storage_buffers = 2;

class ToyPreprocessor final : public CPreprocessor {
 public:
  ToyPreprocessor(Linking& linking, ToySettings& settings)
      : CPreprocessor(linking), settings_(settings) {}

  bool has_strings = false;

 private:
  int64_t number(std::string_view expression, FileSpan at) {
    return evaluate(macros_.expand(expression, at), at, [&](const std::string& name) -> int64_t {
      throw DirectiveError(at, fmt::format("'{}' is not defined as a number", name));
    });
  }

  ImportRequest request_for(const Directive& include, std::string name) const override {
    return {ImportRequest::Kind::toy_library, include.rest.starts_with('<') ? "std/" + name : name,
            linking_.file(include.at.file).path};
  }

  // An entry point's name, then `wanted` counts with blanks between them.
  std::vector<uint32_t> counts(const Directive& directive, size_t wanted) {
    const std::string rest = directive.split_name().second;
    std::vector<std::string> words(1);
    int open = 0;
    for (const char c : without_blanks_around(rest)) {
      open += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c != ' ' || open > 0) {
        words.back() += c;
      } else if (!words.back().empty()) {
        words.emplace_back();
      }
    }
    if (words.size() != wanted || words[0].empty()) {
      throw DirectiveError(directive.at,
                           fmt::format("'#{}' takes an entry point's name and {}", directive.name,
                                       wanted == 1 ? "a number" : "three numbers"));
    }
    std::vector<uint32_t> numbers;
    for (const std::string& word : words) {
      const int64_t count = number(word, directive.at);
      if (count < 1 || count > 65535) {
        throw DirectiveError(directive.at,
                             fmt::format("this count is {}, and must be from 1 to 65535", count));
      }
      numbers.push_back(static_cast<uint32_t>(count));
    }
    return numbers;
  }

  void declare_storage(const Directive& directive) {
    const auto [name, type] = directive.split_name();
    if (type.empty()) {
      throw DirectiveError(directive.at, "'#storage' takes a name and a type");
    }
    if (buffers_ == toy_storage_buffers) {
      throw DirectiveError(directive.at, "compute.toys has only two '#storage' buffers");
    }
    out_.append(fmt::format("@group(0) @binding({}) var<storage, read_write> {}:{};\n", buffers_,
                            name, macros_.expand(type, directive.at)),
                directive.at);
    linking_.note(LinkEdit::Kind::pasted, directive.at,
                  fmt::format("'#storage' declares the buffer at binding {}.", buffers_++));
  }

  void read_directive(const MappedText& text, const Directive& directive) override {
    if (directive.name == "storage") {
      declare_storage(directive);
      settings_.has_storage = true;
    } else if (directive.name == "workgroup_count") {
      std::ranges::copy(counts(directive, 3),
                        settings_.workgroups[directive.split_name().first].begin());
    } else if (directive.name == "dispatch_count") {
      settings_.repeats[directive.split_name().first] = counts(directive, 1)[0];
    } else if (directive.name == "dispatch_once") {
      settings_.once.insert(directive.split_name().first);
    } else if (directive.name == "calcdefine") {
      const auto [name, expression] = directive.split_name();
      linking_.define(name, std::to_string(number(expression, directive.at)));
    } else {
      has_strings |= directive.name == "include" &&
                     (directive.rest == "<string>" || directive.rest == "\"std/string\"");
      CPreprocessor::read_directive(text, directive);
    }
  }

  ToySettings& settings_;
  uint32_t buffers_ = 0;
};

// A value of the library's struct `String`.
std::string toy_string(Linking& linking, std::string_view quoted, FileSpan at) {
  std::vector<int32_t> codes;
  uint32_t i = 1;
  while (i < quoted.size() && quoted[i] != '"') {
    int32_t code = take_code_point(quoted, i);
    if (code == '\\' && i < quoted.size()) {
      code = take_code_point(quoted, i);
      code = code == 'n' ? '\n' : code == 't' ? '\t' : code == 'r' ? '\r' : code == '0' ? 0 : code;
    }
    codes.push_back(code);
  }
  const size_t length = codes.size();
  if (i == quoted.size()) {
    linking.error(at, "this string has no closing quote");
  } else if (length > toy_string_length) {
    linking.error(at, fmt::format("this string has {} characters, and compute.toys allows {}",
                                  length, toy_string_length));
  }
  codes.resize(toy_string_length);
  linking.note(LinkEdit::Kind::pasted, at,
               "A string becomes its length and its characters' codes.");
  return fmt::format("String({}, array<u32, {}>({}))", length, toy_string_length,
                     fmt::join(codes, ", "));
}

// From the file that the site exports beside the shader. It gives the sliders' names.
std::vector<std::string> read_saved_toy(Linking& linking, uint32_t file, ToySettings& settings) {
  std::vector<std::string> sliders;
  const std::string& text = linking.file(file).text;
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    settings.float32 = json.value("float32Enabled", false);
    if (!json.contains("uniforms")) {
      return sliders;
    }
    for (const nlohmann::json& slider : json.at("uniforms")) {
      const auto name = slider.at("name").get<std::string>();
      if (name.empty() || piece_at(name, 0).kind != PieceKind::word ||
          piece_at(name, 0).text != name) {
        linking.error({file, {0, 1}}, fmt::format("a slider cannot be called '{}'", name));
      } else if (settings.sliders.emplace(name, slider.at("value").get<double>()).second) {
        sliders.push_back(name);
      }
    }
  } catch (const nlohmann::json::parse_error& error) {
    const auto end = static_cast<uint32_t>(std::min(error.byte, text.size()));
    linking.error({file, {std::max(end, 1U) - 1, end}}, "the toy's settings are not valid JSON");
  } catch (const nlohmann::json::exception&) {
    linking.error(
        {file, {0, 1}}, "the toy's settings are not as compute.toys saves them",
        {R"(it writes {"uniforms": [{"name": "speed", "value": 0.5}], "float32Enabled": false})"});
  }
  return sliders;
}

std::vector<std::string> sliders_in(const std::vector<Piece>& pieces) {
  std::vector<std::string> sliders;
  std::set<std::string_view> seen;
  for (size_t i = 2; i < pieces.size(); ++i) {
    if (pieces[i - 2].text == "custom" && pieces[i - 1].text == "." &&
        pieces[i].kind == PieceKind::word && seen.insert(pieces[i].text).second) {
      sliders.emplace_back(pieces[i].text);
    }
  }
  return sliders;
}

// Where the `enable` lines and their kin end. They must stay in front of the prelude.
uint32_t end_of_enables(const std::vector<Piece>& pieces) {
  uint32_t end = 0;
  for (auto next = pieces.begin();
       next != pieces.end() &&
       (next->text == "enable" || next->text == "requires" || next->text == "diagnostic");
       ++next) {
    next = std::ranges::find(next, pieces.end(), ";", &Piece::text);
    if (next == pieces.end()) {
      break;
    }
    end = next->span.end;
  }
  return end;
}

}  // namespace

MappedText link_toy(Linking& linking, const MappedText& text, const LinkOptions& options) {
  const FileSpan start{text.origin({text.size(), text.size()}).file, {}};
  for (const auto& [name, value] : {std::pair{"SCREEN_WIDTH", options.screen[0]},
                                    {"SCREEN_HEIGHT", options.screen[1]},
                                    {"STRING_MAX_LEN", toy_string_length}}) {
    linking.define(name, std::to_string(value), UsedDefinition::From::built_in);
  }
  auto settings = std::make_shared<ToySettings>();
  ToyPreprocessor preprocessor(linking, *settings);
  const MappedText code = preprocessor.run(text);

  const std::vector<Piece> pieces = solid_pieces(code.text());
  const std::optional<uint32_t> json = linking.import(
      {ImportRequest::Kind::beside, ".json", linking.file(start.file).path}, start, false);
  const std::vector<std::string> sliders =
      json ? read_saved_toy(linking, *json, *settings) : sliders_in(pieces);
  std::set<std::string_view> names;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i == 0 || pieces[i - 1].text != ".") {
      names.insert(pieces[i].text);
    }
  }
  const char* pass_format = settings->float32 ? "rgba32float" : "rgba16float";
  std::string used = toy_prelude(std::move(names), sliders, pass_format);
  // It may just as well be plain WGSL whose binding was forgotten.
  const auto screen = std::ranges::find(pieces, "screen", &Piece::text);
  if (!options.dialect && !json && code.text() == text.text() && screen != pieces.end() &&
      used == toy_prelude({"screen"}, sliders, pass_format)) {
    linking.warn(
        code.origin(screen->span),
        "nothing declares 'screen', so this is taken for a shader from compute.toys. If it "
        "is one, say so with --dialect compute-toys");
  }
  const MappedText prelude = linking.text_of(linking.add_file(
      std::make_shared<ShaderFile>(ShaderFile{"<compute.toys prelude>", std::move(used), true})));
  linking.note(LinkEdit::Kind::imported, start,
               "Brings in what the shader uses of compute.toys' prelude.");

  const uint32_t enables = end_of_enables(pieces);
  Splices strings;
  for (const Piece& piece : pieces) {
    if (piece.kind == PieceKind::quoted && piece.span.begin >= enables) {
      const FileSpan at = code.origin(piece.span);
      if (!preprocessor.has_strings) {
        linking.error(at, "a toy can have strings only with '#include <string>'");
      }
      strings.push_back({piece.span, toy_string(linking, piece.text, at), piece.span});
    }
  }
  const MappedText body = spliced(code, std::move(strings));
  MappedText linked;
  linked.append(body, {0, enables});
  linked.append(enables > 0 ? "\n" : "", start);
  linked.append(prelude);
  linked.append("\n", start);
  linked.append(body, {enables, body.size()});
  linking.set_toy(std::move(settings));
  return linked;
}

}  // namespace shadestep::linking
