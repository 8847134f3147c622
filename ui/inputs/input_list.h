// Everything that the Inputs pane lists, in sections that fold. A buffer's rows are made only when
// they are asked for, so a list of millions costs what its visible part costs.

#pragma once

#include <set>

#include "renderer/inputs/inputs.h"
#include "renderer/plan/plan.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

// The ids of the headings that were clicked out of their usual state, and of opened `more` rows.
using Folds = std::set<std::string, std::less<>>;

class InputList {
 public:
  // All of these must outlive it. `scene` may be newer than `inputs`.
  InputList(const Scene& scene, const Plan& plan, const Inputs& inputs, const Folds& folds);
  // Where there are no inputs: only the scene's own choices, so that a bad one can be taken back.
  explicit InputList(const Scene& scene);

  size_t size() const { return size_; }
  InputRow operator[](size_t index) const;

 private:
  struct Run {
    size_t first = 0;
    std::function<InputRow(size_t)> row;
  };

  void add(size_t count, std::function<InputRow(size_t)> row);
  void add(std::vector<InputRow> rows);
  bool add_heading(InputRow heading, bool usually_open, const Folds& folds);
  void add_section(std::string name, bool usually_open, std::vector<InputRow> rows,
                   const Folds& folds);
  void add_buffer(const Scene& scene, const Inputs& inputs, const BufferInput& buffer,
                  const Folds& folds);
  void add_resources(const Scene& scene, const Inputs& inputs, const Folds& folds);
  void add_pipeline(const Scene& scene, const Plan& plan, const Inputs& inputs, const Folds& folds);

  std::vector<Run> runs_;
  size_t size_ = 0;
};

// The scene with only its entry point, target and joined files left.
Scene without_choices(const Scene& scene);

}  // namespace shadestep::ui
