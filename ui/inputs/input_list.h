// Everything that the Inputs pane lists, in sections that fold. A buffer's rows are made only when
// they are asked for, so a list of millions costs what its visible part costs.

#pragma once

#include <set>
#include <span>

#include "renderer/inputs/inputs.h"
#include "renderer/inputs/rows.h"
#include "renderer/plan/plan.h"
#include "ui/inputs/input_row.h"
#include "ui/inputs/read_members.h"
#include "ui/inputs/wire_rows.h"

namespace shadestep::ui {

// The ids of the headings that were clicked out of their usual state, and of opened `more` rows.
using Folds = std::set<std::string, std::less<>>;

struct InputFilter {
  std::string query;                  // What a name must hold, in either case.
  const ReadMembers* read = nullptr;  // With it, other members are listed only on request.

  bool passes(std::string_view name) const;
};

class InputList {
 public:
  // All of these must outlive it. `scene` may be newer than `inputs`.
  InputList(const Scene& scene, const Plan& plan, const Inputs& inputs, const Folds& folds,
            std::vector<InputRow> definitions = {}, InputFilter filter = {},
            const Frame* frame = nullptr);
  // For a copy or a clear.
  InputList(const WiredCall& call, const Folds& folds, InputFilter filter);
  // Where there are no inputs: the definitions, and the scene's own choices, so that a bad one can
  // be taken back.
  InputList(const Scene& scene, const Folds& folds, std::vector<InputRow> definitions,
            InputFilter filter);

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
  void add_call(const WiredCall& call, const Folds& folds);
  void add_buffer(const Scene& scene, const Inputs& inputs, const BufferInput& buffer,
                  const Folds& folds);
  void add_columns(const Scene& scene, const BufferInput& buffer,
                   std::span<const BufferColumn> columns, const Folds& folds);
  void add_members(const Scene& scene, const BufferInput& buffer, const BufferRows& members,
                   const Folds& folds);
  void add_resources(const Scene& scene, const Inputs& inputs, const Folds& folds);
  void add_pipeline(const Scene& scene, const Plan& plan, const Inputs& inputs, const Folds& folds);

  InputFilter filter_;
  std::vector<Run> runs_;
  size_t size_ = 0;
};

// The scene with only what says which shader it is for.
Scene without_choices(const Scene& scene);

}  // namespace shadestep::ui
