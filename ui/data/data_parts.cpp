// The Data pane, and the buffer that the preview shows where a run has no picture.

#include "ui/data/data_panel.h"
#include "ui/preview/preview_panel.h"

namespace shadestep::ui {
namespace {

constexpr uint64_t few_elements = 8;

class BufferPreview {
 public:
  bool operator()(const Frame& frame, Rect area);

 private:
  Watch<std::shared_ptr<const StepRun>> run_;
  std::optional<DataItem> buffer_;
  BufferViews buffer_views_;
};

// Under Delta, the marks are what this step changed. Elsewhere they are what the run changed.
bool BufferPreview::operator()(const Frame& frame, Rect area) {
  const Rendered& rendered = *frame.get<Preview>().rendered();
  const PreviewTab tab = frame.get<Preview>().tab;
  if (run_.changed(rendered.after.run)) {
    buffer_ = telling_buffer(rendered);
  }
  if (!buffer_ || (tab != PreviewTab::all && tab != PreviewTab::after && !rendered.before.run)) {
    return false;
  }
  BufferStates states = buffer_states(
      rendered, *buffer_, tab == PreviewTab::delta ? Baseline::step_before : Baseline::before_run);
  if (tab == PreviewTab::before) {
    states.now = rendered.before.run->result.buffers[buffer_->index];
  }
  const BufferTable table(std::move(states));
  const BufferColumn* column = column_to_plot(table);
  const BufferView view =
      column == nullptr || column->size() <= few_elements ? BufferView::table
      : tab != PreviewTab::delta && arrangement_of(*rendered.inputs, *column).suggests_picture()
          ? BufferView::picture
          : BufferView::plot;
  if (buffer_views_.draw(frame.ui, area, table, *rendered.inputs, view) != view) {
    frame.send(show_data(table.states().name));
  }
  return true;
}

}  // namespace

void add_data(Registry& registry) {
  registry.add_feature<DataChoice>();
  registry.add(PaneKind{data_pane, 30, alt('D'), make_pane<DataPanel>, explain_missing_run});
  registry.add(PictureStandIn{BufferPreview()});
}

}  // namespace shadestep::ui
