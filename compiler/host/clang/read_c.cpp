#include "compiler/host/clang/read_c.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/host/clang/prelude.h"
#include "compiler/host/clang/records.h"

namespace shadestep::clang {
namespace {

// One to lay out a template, and one more for what it inherits.
constexpr int most_rounds_of_questions = 2;

// The text as it is, if that compiles. Otherwise as C, if that does, or else behind a prelude.
Unit parse(UnitText& text, const Flags& flags, std::vector<std::string>& assumptions) {
  Unit alone(text, flags);
  if (!alone.has_errors()) {
    return alone;
  }
  if (!flags.language) {
    UnitText as_c = text;
    as_c.language = CLanguage::c;
    if (Unit unit(as_c, flags); !unit.has_errors()) {
      text = as_c;
      return unit;
    }
  }
  Prelude prelude = prelude_for(text, alone);
  text.prelude = std::move(prelude.text);
  assumptions = std::move(prelude.assumptions);
  return {text, flags};
}

}  // namespace

Outcome<Host> read_c(const HostSource& source) {
  const Outcome<Flags> flags = flags_for(source);
  if (!flags) {
    return flags.failure();
  }
  UnitText text{.path = std::filesystem::absolute(source.path.empty() ? "pasted" : source.path),
                .text = source.text,
                .language = flags->language.value_or(CLanguage::cpp)};
  std::vector<std::string> assumptions;
  Unit unit = parse(text, *flags, assumptions);
  if (!unit.missing_headers().empty()) {
    assumptions.push_back(fmt::format("`{}` was not found. This takes it to change no layout.",
                                      fmt::join(unit.missing_headers(), "` or `")));
  }
  if (!flags->database.empty()) {
    assumptions.push_back(fmt::format("The compiler's flags are from `{}`.", flags->database));
  }

  Questions questions;
  Host host = read_records(unit, questions);
  for (int round = 0; round < most_rounds_of_questions && text.epilogue != epilogue_for(questions);
       ++round) {
    text.epilogue = epilogue_for(questions);
    Unit asked(text, *flags);
    host = read_records(asked, questions);
  }
  host.assumptions = std::move(assumptions);
  return host;
}

}  // namespace shadestep::clang
