// Costs in the window: measured unasked, pinned, and shown as the driver's steps.

#include <doctest/doctest.h>

#include "tests/support/null_device.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/cost/cost_meter.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view one_store =
    R"(@group(0) @binding(0) var<storage, read_write> out: array<f32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  out[i] = f32(i);
})";

struct Measuring {
  Measuring() { model.apply(assign(&CostMeter::unasked, true)); }

  const CostMeter& meter() { return model->get<CostMeter>(); }
  void insert(std::string_view before, const std::string& text) {
    const auto at = static_cast<uint32_t>(
        model->get<Files>().workspace.document().buffer().text().find(before));
    model->apply(ShowSource{Span{at, at}});
    model->apply(EditText{{.action = TextEdit::Action::paste, .text = text}});
  }

  Scratch scratch;
  std::string scene = scratch.write("store.scene.toml", "version = 1\ndispatch = [3, 1, 1]");
  DrivenModel model{scratch.write("store.wgsl", one_store)};
};

TEST_CASE_FIXTURE(Measuring, "costs: they come unasked, and an edit is compared with the pin" *
                                 doctest::skip(!has_null_device())) {
  model.apply([](Model& m) { m.get<Steps>().machine.gpu = "navi21"; });
  REQUIRE(meter().current().lines);
  CHECK((**meter().costs().lines).back().runs == 12);
  REQUIRE(meter().step_rows().back().code != nullptr);
  CHECK(meter().step_rows().back().time == nullptr);

  model.press(shifted(alt('K')));
  CHECK(model->shows(cost_pane));
  CHECK(meter().step_rows().back().time != nullptr);

  // A square root is one instruction.
  insert("f32(i);", "sqrt(");
  insert(";\n}", ")");
  model.settle();
  const cost::CostChange& change = meter().step_rows().back().since_pinned;
  CHECK(change.instructions == 1);
  CHECK(change.registers == 0);
  CHECK(change.milliseconds.has_value());

  model.apply([](Model& m) { m.get<Steps>().machine.gpu = "polaris10"; });
  CHECK(meter().costs().code->gpu.name == "polaris10");
  CHECK_FALSE(meter().step_rows().back().since_pinned.instructions.has_value());
}

TEST_CASE_FIXTURE(Measuring, "costs: the driver's steps are the last, once their group is open" *
                                 doctest::skip(!has_null_device())) {
  CHECK(meter().texts() == nullptr);
  model->get<Steps>().machine.gpu = "navi21";
  model.press(shifted(alt('J')));
  CHECK(model->get<Steps>().current().name == "machine-code");
  CHECK(meter().explained_kind == cost::InstructionKind::scalar);
  REQUIRE(meter().texts() != nullptr);
  CHECK(meter().texts()->forms[0].code.text().find("impl main") != std::string::npos);
  CHECK(meter().texts()->forms[2].lines.total == meter().step_rows().back().code->instructions);

  model.apply([](Model& m) { m.get<Steps>().machine.gpu = "navi99"; });
  CHECK(meter().texts()->forms[2].failure.has_value());
}

}  // namespace
}  // namespace shadestep::test
