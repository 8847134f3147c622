// Forced edits in the window and on a page, two targets side by side, and searching their text.

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/handout/cards.h"
#include "ui/steps/generated_texts.h"
#include "ui/steps/pane_text.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view tinted_shader = R"(struct Look {
  tint: vec3f,
  gain: f32,
}
@group(0) @binding(0) var<uniform> look: Look;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let wave = exp2(uv.x);
  return vec4f(look.tint * wave, look.gain);
})";

std::string lit_text(DrivenModel& model, TextSide side) {
  const LinkedText& linked = model->get<GeneratedTexts>().at(side);
  std::string text;
  for (const Span span : linked.lit) {
    text += std::string(linked.text->code.text(span)) + "\n";
  }
  return text;
}

SelectForcedEdit row_about(DrivenModel& model, std::string_view quote) {
  const std::span<const SelectForcedEdit> rows = listed_forced_edits(*model);
  const auto found = std::ranges::find_if(rows, [&](SelectForcedEdit row) {
    return model->get<GeneratedTexts>().edit(row).why.starts_with(quote);
  });
  REQUIRE(found != rows.end());
  return *found;
}

std::string_view source_selected(DrivenModel& model) {
  return model->get<Files>().workspace.source()->text(model->get<Steps>().selection().span);
}

TEST_CASE("generated text: a forced edit selects its line and its source, and N goes on") {
  const Scratch scratch;
  DrivenModel model(scratch.write("a.wgsl", tinted_shader));
  model.apply(SetTarget{Target::hlsl});
  CHECK(listed_forced_edits(*model).empty());
  model.apply(GoToStep{"HLSL"});
  model.apply(row_about(model, "`packoffset(c0)`"));
  CHECK(source_selected(model) == "tint: vec3f");
  CHECK(lit_text(model, TextSide::own) == "    float3 look_tint : packoffset(c0);\n");
  model.press(plain('N'));
  CHECK(source_selected(model) == "gain: f32");
  const LinkedText& own = model->get<GeneratedTexts>().at(TextSide::own);
  CHECK(own.text->code.text(own.quoted) == "packoffset(c0.w)");
  CHECK(edits_text(*model).find("packoffset  // `packoffset(c0.w)`") != std::string::npos);

  const Steps& steps = model->get<Steps>();
  const std::string page =
      handout::output_card(steps.compiled().lowered, steps.current(), DiscardMode::kill).markup();
  CHECK(page.find("at byte 12, as in WGSL") != std::string::npos);
  CHECK(page.find("From a.wgsl:3") != std::string::npos);
}

TEST_CASE("generated text: two targets stand side by side, with one selection") {
  const Scratch scratch;
  DrivenModel model(scratch.write("a.wgsl", tinted_shader));
  model.apply(SetTarget{Target::hlsl});
  model.apply(GoToStep{"HLSL"});
  model.press(plain('B'));
  model.press(plain('B'));
  const GeneratedTexts& texts = model->get<GeneratedTexts>();
  REQUIRE(texts.beside() == Target::msl);
  CHECK(model->shows(output_pane));
  const Finished compiled = run_shadestep({"compile", scratch.path("a.wgsl"), "--target", "msl"});
  const CodeText& msl = texts.at(TextSide::beside).text->code;
  CHECK(msl.text() == compiled.out);

  model.apply(row_about(model, "`packed_float3`"));
  CHECK(lit_text(model, TextSide::beside) == "    packed_float3 tint;\n");
  CHECK(lit_text(model, TextSide::own) == "    float3 look_tint : packoffset(c0);\n");
  for (const TextSide side : {TextSide::own, TextSide::beside}) {
    const CodeText& code = texts.at(side).text->code;
    model.apply(SelectLine{side, code.line_of(static_cast<uint32_t>(code.text().find("exp2")))});
    CHECK(lit_text(model, TextSide::own) == "    float wave = exp2(uv.x);\n");
    CHECK(lit_text(model, TextSide::beside) == "    float wave = exp2(uv.x);\n");
  }

  model.press(plain('M'));
  CHECK(texts.beside() == Target::hlsl);
  model.press(shifted(plain('B')));
  CHECK(texts.at(TextSide::beside).text == nullptr);
}

}  // namespace
}  // namespace shadestep::test
