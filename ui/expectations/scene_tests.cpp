#include "ui/expectations/scene_tests.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/project/function_caller.h"
#include "renderer/scene/scene_file.h"
#include "ui/expectations/tested_scene.h"
#include "ui/history/spot_history.h"
#include "ui/verify/background_verifier.h"
#include "ui/verify/verify_pages.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

std::vector<FileStamp> stamps_of_goldens(const Scene& scene) {
  std::vector<FileStamp> stamps;
  for (const Expectation& expectation : expectations_of(scene)) {
    stamps.push_back(FileStamp::of(expectation.image));
    for (const auto& [name, path] : expectation.files) {
      stamps.push_back(FileStamp::of(path));
    }
  }
  return stamps;
}

}  // namespace

Command show_expected_page() {
  return in_order({assign(&VerifyChoice::page, expected_page), ShowPane{verify_pane}});
}

SceneTests::SceneTests(Model& model) : Feature(model), worker_(judge_tests, model.wake()) {}

size_t SceneTests::count() const {
  return (files_.scene.expectations ? files_.scene.expectations->all.size() : 0) +
         (files_.recording() ? 1 : 0);
}

std::optional<Activity> SceneTests::activity() const {
  return worker_.busy() ? std::optional(Activity{47, "Running the scene's tests"}) : std::nullopt;
}

void SceneTests::cancel() {
  expecting_ = false;
  if (worker_.busy()) {
    worker_.cancel();
    runner_.cancel();
  }
}

void SceneTests::shut_down() {
  worker_.stop();
  runner_.cancel();
}

void SceneTests::shader_opened() {
  cancel();
  visit_.reset();
  judged_.reset();
  asked_.reset();
}

std::string SceneTests::scene_path() const {
  const std::string& opened = files_.opened_path();
  return opened.empty() || files_.recording() || files_.pages ? ""
         : is_shader_path(opened)                             ? scene_path_for(opened)
                                                              : opened;
}

void SceneTests::follow_saved_scene() {
  const std::string path = scene_path();
  if (saved_file_.changed({path, FileStamp::of(path)}) && !path.empty()) {
    const Outcome<Scene> saved = load_scene(path, SceneFiles::skip);
    saved_ = saved ? *saved : files_.scene;
  }
}

// The first test is of what is on show, and saves its camera and clock for those that follow.
Scene SceneTests::tested_scene() const {
  const Scene& present = files_.scene;
  if (count() == 0) {
    return present;
  }
  Scene tested = without_looking_around(present, saved_);
  const auto inputs_of = [](const Scene& scene) { return folded(with_expectations(scene, {})); };
  if (visit_ && inputs_of(tested) == inputs_of(without_looking_around(visit_->after, saved_))) {
    tested = folded(with_expectations(visit_->before, expectations_of(present)));
  }
  // The arguments that were tried in the window are no inputs of the tests.
  if (Scene plain = tested; saved_.function.empty() && !present.frame) {
    plain.function = present.function;
    take_function(plain);
    tested = std::move(plain);
  }
  const bool keeps_call = files_.recording() && tested.frame &&
                          saved_.call < tested.frame->calls->size() &&
                          (*tested.frame->calls)[saved_.call].runs_shader();
  return keeps_call ? scene_of_call(tested.frame, saved_.call) : tested;
}

void SceneTests::add_outline(TestRequest& request) const {
  const Lowered* lowered = steps_.lowered();
  if (lowered == nullptr) {
    return;
  }
  Scene present = files_.scene;
  Expectation outline = take_function(present);
  if (count() == 0) {
    request.scene = present;
  }
  if (outline.function.empty() && !present.frame && !model_.get<Calls>().toy() &&
      own_entry_points(*lowered->text).size() > 1) {
    outline.entry = lowered->plan.chosen().interface.name;
  }
  const std::string usual = request.scene.entry.empty()
                                ? default_entry(lowered->text->checked.program)
                                : request.scene.entry;
  if (!has_test_like(request.scene, outline, usual)) {
    request.outline = std::move(outline);
    request.stem = std::filesystem::path(shader_path_for(scene_path())).replace_extension();
  }
}

TestRequest SceneTests::request() const {
  const Workspace& workspace = files_.workspace;
  TestRequest request{.scene = tested_scene(),
                      .recording = files_.recording(),
                      .runner = present_runner_,
                      .discard = steps_.machine.discard,
                      .timeout = steps_.machine.timeout,
                      .files = workspace.project(),
                      .revision = workspace.revision(),
                      .goldens = stamps_of_goldens(files_.scene)};
  request.shader =
      request.scene.frame ? shader_file_of(request.scene) : workspace.link_name(workspace.own());
  if (expecting_) {
    add_outline(request);
  }
  return request;
}

bool SceneTests::update() {
  if (recording_.changed(files_.recording()) && files_.recording()) {
    saved_ = files_.scene;
  }
  const bool was_current = is_current();
  const bool on_show =
      model_.shows(verify_pane) && model_.get<VerifyChoice>().page == expected_page;
  expecting_ = expecting_ && !files_.held;
  // The compiler hands the unsaved texts to the project's files.
  if ((expecting_ || (on_show && count() > 0 && !files_.held)) && !steps_.compiling()) {
    follow_saved_scene();
    present_runner_ = runner_.on(steps_.machine);
    asked_ = request();
    worker_.ask(*asked_);
    worker_.if_behind([&] { runner_.cancel(); });
  }
  std::optional<JudgedTests> judged = worker_.take();
  const bool is_news =
      judged && judged->request == asked_ && (judged->complete || !judged_ || !judged_->complete);
  if (is_news) {
    judged_ = std::make_shared<const JudgedTests>(*std::move(judged));
  }
  if (expecting_ && !steps_.compiling() && is_current()) {
    expecting_ = false;
    offer_to_save();
    return true;
  }
  return is_news || was_current != is_current();
}

void SceneTests::on(const VisitTest& command) {
  if (!judged_ || command.test >= judged_->tests.size()) {
    return;
  }
  const Expectation& expectation = judged_->tests[command.test]->expectation;
  const Scene tested = tested_scene();
  if (tested.frame && !expectation.function.empty()) {
    return model_.tell(Severity::warning, "in a frame, the window cannot call a function");
  }
  Scene shown = scene_of_test(tested, expectation);
  if (shown.frame) {
    shown = scene_of_call(frame_of(shown), files_.scene.call);
  }
  model_.apply(Play{false});
  model_.apply(SetScene{std::move(shown)});
  visit_ = {tested, files_.scene};
  if (!expectation.set.empty()) {
    model_.tell(Severity::note, "The inputs are now this test's, as Inputs shows");
  }
  if (const std::optional<testing::WrongValue>& value = command.value) {
    model_.apply(
        GoToSpot{command.resource, expectation.call, value->texel, value->place, value->offset});
  }
}

void SceneTests::on(const ExpectPresentResult& /*command*/) {
  if (files_.recording()) {
    model_.tell(Severity::warning, "a recording expects its own results, so save a new recording");
  } else if (scene_path().empty()) {
    model_.tell(Severity::warning, "tests are saved beside the shader, so save the shader first");
  } else {
    model_.apply(Play{false});
    model_.apply(show_expected_page());
    expecting_ = true;
    worker_.forget();
    judged_.reset();
  }
}

void SceneTests::offer_to_save() {
  std::vector<std::string> files;
  size_t differing = 0;
  for (const auto& test : judged_->tests) {
    differing += test->can_be_updated() ? 1 : 0;
    for (const testing::Golden& golden : test->judgement.goldens) {
      files.push_back(golden.path);
    }
  }
  if (differing == 0 && judged_->added) {
    return on(SaveExpectations{judged_, true});
  }
  if (differing == 0) {
    const bool all_pass =
        !judged_->tests.empty() && std::ranges::all_of(judged_->tests, &JudgedTest::passed);
    return model_.tell(
        all_pass ? Severity::note : Severity::warning,
        all_pass ? "The present result is expected already" : "there is no result to expect");
  }
  files.push_back(scene_path());
  std::vector<DialogButton> buttons{{"Cancel  (Esc)", Key::escape, in_order({})},
                                    {"Replace  (R)", letter('R'), SaveExpectations{judged_}}};
  if (judged_->added) {
    buttons.push_back({"Only add a test  (A)", letter('A'), SaveExpectations{judged_, true}});
  }
  model_.apply(
      ShowDialog{ButtonDialog{"Replace what is expected?",
                              fmt::format("The present result will be expected in {}. This writes:",
                                          counted(differing, "test")),
                              std::move(files), std::move(buttons)}});
}

void SceneTests::on(const SaveExpectations& command) {
  const JudgedTests& judged = *command.judged;
  Scene saved = judged.request.scene;
  if (saved.expectations != files_.scene.expectations ||
      judged.request.revision != files_.workspace.revision()) {
    return model_.tell(Severity::warning, "nothing was saved, since the files changed meanwhile");
  }
  if (command.adds && !judged.added->failure.empty()) {
    return model_.tell(Severity::error, "no test was added: " + judged.added->failure);
  }
  std::vector<Expectation> all = expectations_of(saved);
  std::vector<testing::Golden> goldens;
  const auto accept = [&](const JudgedTest& test, Expectation& expectation) {
    expectation = test.judgement.updated;
    goldens.insert(goldens.end(), test.judgement.goldens.begin(), test.judgement.goldens.end());
  };
  for (size_t i = 0; i < all.size() && !command.adds; ++i) {
    if (judged.tests[i]->can_be_updated()) {
      accept(*judged.tests[i], all[i]);
    }
  }
  if (command.adds) {
    accept(*judged.added, all.emplace_back());
  }
  if (const std::optional<Failure> failure = testing::GoldenWriter(judged.writer).write(goldens)) {
    return model_.tell(Severity::error, failure->message());
  }
  // The file gets the scene that was tested, and the window keeps its own camera and clock.
  const Scene present = std::exchange(files_.scene, folded(with_expectations(saved, all)));
  model_.apply(SaveScene{});
  if (!files_.inputs_unsaved()) {
    model_.tell(Severity::note,
                (command.adds ? "Added a test to " : "Updated the tests of ") + scene_path());
  }
  files_.scene = folded(with_expectations(present, std::move(all)));
}

}  // namespace shadestep::ui
