// From the text in the window to every step of its lowering. It runs on a worker.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "renderer/project/lowered.h"
#include "ui/files/workspace.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

struct CompileRequest {
  static constexpr bool outdates_older = true;

  uint64_t shader = 0;  // Counts the shaders that have been opened.
  uint64_t revision = 0;
  std::shared_ptr<const Source> source;
  LoweringOptions options;
  Scene scene;
  std::string step;                       // Its view is prepared too.
  std::shared_ptr<Runner> runner;         // The plan is for its device.
  std::shared_ptr<ProjectFiles> project;  // None if the text is to stand alone.
  std::shared_ptr<const TextsByPath> open_texts;

  // Whether both lead to the same plan, given the same text.
  bool same_choices(const CompileRequest& other) const;
  bool operator==(const CompileRequest& other) const {
    return revision == other.revision && same_choices(other);
  }
};

// A shader in a host file.
struct StringChoice {
  std::string key;  // For Scene::string.
  std::string name;
  uint32_t line = 0;
  uint32_t offset = 0;  // In that file.
};

struct Compiled {
  uint64_t shader = 0;
  std::shared_ptr<const CheckedText> text;
  Links links;  // Of that text.
  std::vector<StringChoice> strings;
  // Of the last text that could be lowered, which may be none.
  std::shared_ptr<const Lowered> lowered;
  std::optional<Failure> failure;  // Why a valid text has no steps.
  bool abandoned = false;          // It was told to stop before it had lowered the text.
  std::optional<size_t> prepared_tree;
  std::shared_ptr<const StepView> prepared_view;
};

class Compiler {
 public:
  Compiled compile(const CompileRequest& request, const std::function<bool()>& should_stop);

 private:
  void check(const CompileRequest& request);

  Compiled last_;
  CompileRequest checked_for_;
  CompileRequest lowered_for_;
};

}  // namespace shadestep::ui
