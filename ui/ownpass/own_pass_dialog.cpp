#include "ui/ownpass/own_pass_dialog.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "assets/assets.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/system/files.h"
#include "renderer/plan/own_steps.h"
#include "ui/model/window.h"
#include "ui/ownpass/own_passes.h"
#include "ui/text/field_rows.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr const char* example_script = "divide_to_multiply.py";

void draw_own_pass_dialog(const Window& window);

void fill_field(TextBuffer& field, const std::string& text) {
  field = TextBuffer(text);
  const auto end = static_cast<uint32_t>(text.size());
  field.set_caret({end, end});
}

// The shader's folder, where it has one.
std::filesystem::path folder_for_scripts(const Model& model) {
  std::error_code gone;
  const std::string& shader = model.get<Files>().workspace.path();
  return (shader.empty() ? std::filesystem::current_path(gone)
                         : std::filesystem::absolute(shader, gone).parent_path()) /
         "";
}

void submit_own_pass(Model& model) {
  OwnPasses& own = model.get<OwnPasses>();
  const auto text = [&](OwnPassForm::Field field) {
    const std::string& typed = own.form.fields[field].text();
    const size_t start = std::min(typed.find_first_not_of(' '), typed.size());
    return typed.substr(start, typed.find_last_not_of(' ') + 1 - start);
  };
  OwnPassChoice choice{text(OwnPassForm::name), text(OwnPassForm::command)};
  choice.name = choice.name.empty() ? name_for_own_pass(choice.command, model.get<Steps>().lowering)
                                    : choice.name;
  choice.after = text(OwnPassForm::after).empty() ? choice.after : text(OwnPassForm::after);
  if (const std::string digits = text(OwnPassForm::seconds); !digits.empty()) {
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, choice.seconds);
    if (error != std::errc{} || stop != end || !std::isfinite(choice.seconds) ||
        choice.seconds <= 0) {
      own.form.problem = "the limit is a number of seconds above 0";
      return;
    }
  }
  own.on(AddOwnPass{std::move(choice), own.form.replaces});
}

void choose_script(Model& model) {
  const auto chosen = [](const std::string& path) -> Command {
    return [path](Model& later) {
      fill_field(later.get<OwnPasses>().form.fields[OwnPassForm::command], path);
      later.apply(ShowDialog{draw_own_pass_dialog});
    };
  };
  model.apply(ShowDialog{FileDialog{"Choose a script or a program",
                                    folder_for_scripts(model),
                                    {},
                                    false,
                                    chosen,
                                    ShowDialog{draw_own_pass_dialog}}});
}

void start_from_example(Model& model) {
  const auto chosen = [](const std::string& path) -> Command {
    return [path](Model& later) {
      const std::optional<Failure> failure =
          write_atomically(path, asset(std::string("passes/") + example_script), {.mode = 0755});
      later.tell(failure, "Edit " + path + " in any editor. It runs again when you save it");
      if (!failure) {
        later.apply(AddOwnPass{{name_for_own_pass(path, later.get<Steps>().lowering), path}});
      }
    };
  };
  model.apply(ShowDialog{FileDialog{"Save a copy of the example, and add it as a pass",
                                    folder_for_scripts(model) / example_script,
                                    {".py"},
                                    true,
                                    chosen}});
}

// Among the steps on show that a pass can follow.
void move_place(const Steps& steps, OwnPassForm& form, int direction) {
  std::vector<std::string> places{"source"};
  for (const Step& step : steps.all()) {
    if (step.form == StepForm::tree && step.pass != nullptr && step.name != form.replaces) {
      places.push_back(step.name);
    }
  }
  TextBuffer& field = form.fields[OwnPassForm::after];
  const auto at = static_cast<size_t>(std::ranges::find(places, field.text()) - places.begin());
  fill_field(field, places[(at % places.size() + places.size() + direction) % places.size()]);
}

void draw_own_pass_dialog(const Window& window) {
  const Context& ui = window.ui;
  OwnPassForm form = window.get<OwnPasses>().form;
  const Modal modal(ui, form.replaces.empty() ? "Add your own pass" : "Change your pass",
                    {720, 330});
  Rect body = modal.body();
  const Rect buttons = body.cut_bottom(ui.px(30));
  static constexpr std::array<FieldLabel, OwnPassForm::count> labels{
      {{"Command", "A script's path, or a shell command such as python3 pass.py"},
       {"Name", "The step's name, or empty for the script's"},
       {"After", "The step that it follows, or empty to be first. Up and Down choose"},
       {"Limit", "Seconds that a run may take, or empty for 10"}}};
  if (pressed(ui, Key::down) || pressed(ui, Key::up)) {
    move_place(window.get<Steps>(), form, pressed(ui, Key::down) ? 1 : -1);
  }
  if (draw_fields(ui, body, labels, form.fields, form.focus)) {
    window.send(assign(&OwnPasses::form, form));
  }
  draw_prose(ui, body.min, body.width(), form.problem.empty() ? ui.colours.muted : ui.colours.error,
             !form.problem.empty()
                 ? "Not added: " + form.problem
                 : "The program reads WGSL on its standard input, and writes WGSL. The file that "
                   "`SHADESTEP_TREE` names has the typed tree as JSON. It runs with your rights, "
                   "and again whenever its input changes or its script is saved.");
  ImGui::SetCursorScreenPos(buttons.min);
  if (button(ui, "Run it  (Enter)", true) || pressed(ui, Key::enter)) {
    window.send(&submit_own_pass);
  }
  ImGui::SameLine();
  if (button(ui, "Choose a script…  (Ctrl+O)") ||
      std::ranges::count(ui.keys, ctrl('O'), &Keystroke::chord) > 0) {
    window.send(&choose_script);
  }
  ImGui::SameLine();
  if (button(ui, "Close  (Esc)") || modal.dismissed()) {
    window.send(ShowDialog{});
  }
}

}  // namespace

Command show_own_pass_form(std::string name) {
  return [name = std::move(name)](Model& model) {
    OwnPassForm& form = model.get<OwnPasses>().form = {};
    if (const OwnPass* pass = find_own_pass(model.get<Steps>().lowering, name)) {
      const OwnPassChoice& choice = pass->choice();
      fill_field(form.fields[OwnPassForm::command], choice.command);
      fill_field(form.fields[OwnPassForm::name], choice.name);
      fill_field(form.fields[OwnPassForm::after], choice.after);
      fill_field(form.fields[OwnPassForm::seconds], fmt::to_string(choice.seconds));
      form.replaces = name;
    }
    model.apply(ShowDialog{draw_own_pass_dialog});
  };
}

std::vector<ListEntry> search_passes_to_add(const Model& model, std::string_view query) {
  constexpr const char* group = "your own";
  std::vector<ListEntry> entries{{group, own_pass_action.name, "", show_own_pass_form(),
                                  "Any program that reads WGSL and writes WGSL."},
                                 {group, "Start from the example script…", "", &start_from_example,
                                  "Python that turns `x / 4.0` into `x * 0.25`."}};
  const LoweringOptions& options = model.get<Steps>().lowering;
  for (const auto& pass : options.own_passes) {
    const OwnPassChoice& choice = pass->choice();
    entries.push_back({group, "Change " + choice.name + "…", "", show_own_pass_form(choice.name),
                       "Its command, name, place or limit."});
  }
  for (OwnPassChoice choice : model.get<OwnPasses>().recent()) {
    if (find_own_pass(options, choice.name) == nullptr) {
      const bool has_place =
          find_pass(choice.after) != nullptr || find_own_pass(options, choice.after) != nullptr;
      choice.after = has_place ? choice.after : "source";
      entries.push_back(
          {group, choice.name, "", AddOwnPass{choice}, "Again: `" + choice.command + "`"});
    }
  }
  std::ranges::move(search_foreign_passes(model, ""), std::back_inserter(entries));
  return matching(std::move(entries), query);
}

}  // namespace shadestep::ui
