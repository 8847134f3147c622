// The Workgroup pane without its drawing. It follows the debugger: the workgroup is the traced
// invocation's, and the barrier and the moment are where that stands.

#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ui/debugger/debugger.h"
#include "ui/workgroup/cell_sheet.h"

namespace shadestep::ui {

enum class WorkgroupTopic : uint8_t { memory, variable, race };

struct ShowTopic {
  WorkgroupTopic topic = WorkgroupTopic::memory;
};
// Takes the traced invocation to the barrier at the end of that phase, or to its own end.
struct GoToPhase {
  uint32_t phase = 0;
};
struct MovePhase {
  int direction = 1;
};
struct ChooseVariable {
  std::string name;
};
// Through the memory, and then each variable.
struct MoveVariable {
  int direction = 1;
};
struct ShowSubgroup {
  bool on = true;
};
struct MoveMark {
  int cells = 0;
  int rows = 0;
};
// Goes to a cell's writer at that write, or to its invocation. With no cell, to the marked one's.
struct VisitCell {
  std::optional<CellIndex> cell;
};
// With no side, to the one that is not being traced.
struct VisitAccess {
  std::optional<size_t> side;
};

class WholeWorkgroup;

struct WorkgroupCommand
    : std::variant<ShowTopic, GoToPhase, MovePhase, ChooseVariable, MoveVariable, ShowSubgroup,
                   MoveMark, VisitCell, VisitAccess> {
  using Owner = WholeWorkgroup;
  using variant::variant;
};

class WholeWorkgroup final : public Feature {
 public:
  explicit WholeWorkgroup(Model& model);

  void on(const WorkgroupCommand& command);
  // The device is used only while its pane is on show.
  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::optional<Activity> activity() const override {
    return busy() ? std::optional(Activity{2, "Tracing the workgroup"}) : std::nullopt;
  }

  // Whether its pane is on show, with grids or a race that need the preview's room too.
  bool needs_room() const;
  WorkgroupTopic topic() const;
  const std::shared_ptr<const hazards::Hazard>& race() const { return race_; }
  // It may be of an earlier moment, while the device works on this one.
  const std::optional<WorkgroupAnswer>& answer() const { return answer_; }
  const CellSheet& sheet() const { return sheet_; }
  uint32_t phase() const { return phase_; }
  // Those that can be chosen now.
  const std::vector<trace::Watched>& variables() const { return variables_; }
  std::string name_of(const trace::Watched& variable) const;
  const std::string& variable_name() const { return variable_name_; }
  bool only_subgroup() const { return only_subgroup_; }
  const std::optional<CellIndex>& mark() const { return mark_; }
  // The side of the race at which the debugger was asked to stand.
  size_t side() const { return debugger_.shows_other_side() ? 1 : 0; }

  bool as_table = false;

 private:
  void on(const ShowTopic& command);
  void on(const GoToPhase& command);
  void on(const MovePhase& command);
  void on(const ChooseVariable& command);
  void on(const MoveVariable& command);
  void on(const ShowSubgroup& command);
  void on(const MoveMark& command);
  void on(const VisitCell& command);
  void on(const VisitAccess& command);

  void follow_shader();
  void follow_race();
  void follow_cursor();
  void follow_position();
  const trace::Watched* chosen_variable() const;
  WorkgroupRequest request() const;
  const workgroup::MemoryLog* traced_memory() const;
  void make_sheet();

  const Debugger& debugger_;
  Watch<uint64_t> shader_;
  Watch<uint64_t> hazard_visits_;
  Watch<uint64_t> position_;
  Watch<Node> cursor_;
  std::optional<WorkgroupTopic> topic_;
  std::shared_ptr<const hazards::Hazard> race_;
  std::optional<DebuggedStep> raced_;  // In which it was first drawn.
  std::vector<trace::Watched> variables_;
  std::string variable_name_;
  bool only_subgroup_ = false;
  uint32_t phase_ = 0;
  std::optional<CellIndex> mark_;
  std::optional<WorkgroupAnswer> answer_;
  CellSheet sheet_;

  Worker<WorkgroupRequest, WorkgroupAnswer> worker_;
};

}  // namespace shadestep::ui
