// The user's own passes in the window's model.

#include "ui/ownpass/own_passes.h"

#include <doctest/doctest.h>

#include "compiler/source/violation.h"
#include "renderer/plan/own_steps.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/ownpass/own_pass_dialog.h"
#include "ui/preview/readouts.h"

namespace shadestep::test {
namespace {

using namespace ui;

class OwnPassWindow {
 protected:
  static std::string shader_with(const std::string& colour) {
    return "@fragment fn main() -> @location(0) vec4f { return vec4f(" + colour + "); }\n";
  }

  // With a later time of change than it had.
  void save(const std::string& path, const std::string& text) const {
    const auto was = std::filesystem::last_write_time(path);
    std::filesystem::last_write_time(
        folder.write(std::filesystem::path(path).filename().string(), text),
        was + std::chrono::seconds(1));
  }
  void save_script(const std::string& line) const {
    save(script, "printf x >>" + log + "\n" + line + "\n");
  }
  OwnPassChoice choice() const { return {"mine", script, "source", 600}; }
  // Without its value before.
  std::string pixel() {
    const std::string text = pixel_text(model->get<Preview>().rendered().value(), 0, 0);
    return text.substr(0, text.find("  "));
  }
  const Steps& steps() { return model->get<Steps>(); }

  Scratch folder;
  std::string log = folder.write("log", "");
  std::string script = folder.write("a pass.sh", "");
  std::string shader = folder.write("a.wgsl", shader_with("0.25, 0, 0, 1"));
  DrivenModel model{shader};
};

TEST_CASE_FIXTURE(OwnPassWindow, "own pass: it runs again for a new script or input, and no more") {
  save_script("sed s/0.25/0.5/");
  CHECK(name_for_own_pass(script, {}) == "a-pass");
  model.apply(AddOwnPass{choice()});
  CHECK(steps().current().name == "mine");
  CHECK(!steps().edits().empty());
  CHECK(pixel() == "pixel 0, 0 = 0.5, 0, 0, 1");

  save(shader, "// A comment.\n" + shader_with("0.25, 0,   0, 1"));
  model.settle();
  model.apply(SetTarget{Target::glsl});
  CHECK(steps().lowered()->text->source->text().starts_with("// A comment."));
  CHECK(read_file(log) == "x");

  save_script("sed s/0.25/0.75/");
  model.settle();
  CHECK(pixel() == "pixel 0, 0 = 0.75, 0, 0, 1");
  save(shader, shader_with("0.25, 1, 0, 1"));
  model.settle();
  CHECK(pixel() == "pixel 0, 0 = 0.75, 1, 0, 1");
  CHECK(read_file(log) == "xxx");

  model.press(plain('X'));
  model.apply(SetTarget{Target::vulkan});
  CHECK(steps().current().switched_off());
  CHECK(pixel() == "pixel 0, 0 = 0.25, 1, 0, 1");
  model.press(plain('X'));
  CHECK(pixel() == "pixel 0, 0 = 0.75, 1, 0, 1");
  model.press(shifted(ctrl('D')));
  CHECK(steps().current().is_source());
  CHECK(std::ranges::none_of(steps().all(), &Step::is_own));
  CHECK(read_file(log) == "xxx");
}

TEST_CASE_FIXTURE(OwnPassWindow, "own pass: one that fails or hangs leaves the steps before it") {
  save_script("sleep 1000");
  model->apply(AddOwnPass{{"quick", "cat", "source", 600}});
  model->apply(AddOwnPass{choice()});
  REQUIRE(eventually([&] {
    model.tick();
    return read_file(log) == "x" && steps().current().name == "mine";
  }));
  model.apply(Cancel{});
  CHECK(steps().lowered()->plan.failure->diagnostic.violation == Violation::pass_unfinished);
  CHECK(pixel() == "pixel 0, 0 = 0.25, 0, 0, 1");

  save_script("echo oops >&2; exit 2");
  model.settle();
  CHECK(steps().current().failed);
  CHECK(!steps().current().switched_off());
  REQUIRE(model->get<Problems>().list().size() == 1);
  CHECK(model->get<Problems>().list()[0].message == "the pass 'mine' failed with exit status 2");
  CHECK(steps().lowered()->plan.failure->diagnostic.labels.at(0).message.ends_with("oops"));
  CHECK(pixel() == "pixel 0, 0 = 0.25, 0, 0, 1");

  model.press(plain('X'));
  CHECK(!steps().lowered()->plan.failure);
}

TEST_CASE_FIXTURE(OwnPassWindow,
                  "own pass: opening a file starts nothing, and the pass is offered") {
  save_script("cat");
  model.apply(AddOwnPass{choice()});
  model.apply(AddOwnPass{choice()});
  CHECK(model->get<OwnPasses>().form.problem == "the name 'mine' is taken by another step");
  model.apply(OpenShader{folder.write("b.wgsl", shader_with("1"))});
  CHECK(std::ranges::none_of(steps().all(), &Step::is_own));
  CHECK(std::ranges::none_of(DrivenModel(shader)->get<Steps>().all(), &Step::is_own));
  CHECK(read_file(log) == "x");
  model.apply(search_passes_to_add(*model, "mine").at(0).command);
  CHECK(read_file(log) == "xx");
}

}  // namespace
}  // namespace shadestep::test
