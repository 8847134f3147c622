#include "ui/data/buffer_preview.h"

namespace shadestep::ui {
namespace {

constexpr uint64_t few_elements = 8;

}  // namespace

// Under Delta, the marks are what this step changed. Elsewhere they are what the run changed.
bool BufferPreview::operator()(const Window& window, Rect area) {
  const Rendered& rendered = *window.get<Preview>().rendered();
  const PreviewTab tab = window.get<Preview>().tab;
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
      : tab != PreviewTab::delta && picture_form_of(*rendered.inputs, *column).suggests_picture()
          ? BufferView::picture
          : BufferView::plot;
  if (buffer_views_.draw(window.ui, area, table, *rendered.inputs, view) != view) {
    window.send(show_data(table.states().name));
  }
  return true;
}

}  // namespace shadestep::ui
