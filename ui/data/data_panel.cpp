// What is in each buffer and texture after the selected step has run, and what changed there.

#include <fmt/core.h>

#include <string>

#include "renderer/image/texture_parts.h"
#include "ui/data/buffer_preview.h"
#include "ui/data/buffer_views.h"
#include "ui/data/run_data.h"
#include "ui/preview/preview_panel.h"
#include "ui/preview/preview_tools.h"
#include "ui/preview/readouts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/picture_box.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

template <typename Choice, size_t Count>
void choose(const Context& ui, Rect& bar, const std::array<std::string_view, Count>& names,
            Choice& current) {
  if (const auto clicked = segments(ui, bar.cut_left(segments_width(ui, names)), names,
                                    static_cast<size_t>(current))) {
    current = static_cast<Choice>(*clicked);
  }
  bar.cut_left(ui.px(8));
}

const DataItem& choose_item(const Window& window, Rect box, const std::vector<DataItem>& items) {
  const Context& ui = window.ui;
  const auto named = std::ranges::find(items, window.get<DataChoice>().name,
                                       [](const DataItem& item) { return item.input->name; });
  const DataItem& current = named != items.end() ? *named : items.front();
  if (begin_dropdown(ui, "item", box, current.input->name)) {
    for (const DataItem& item : items) {
      const ResourceInput& input = *item.input;
      if (choice(ui, input.name, &item == &current,
                 input.type.name() + (input.writable() ? ", writable" : ""))) {
        window.send(assign(&DataChoice::name, input.name));
      }
    }
    ImGui::EndPopup();
  }
  return current;
}

void pick(const Window& window, const DataSpot& spot) {
  for (const DataSection& section : window.registry.all<DataSection>()) {
    section.pick(window, spot);
  }
}

std::string why_no_data(const Model& model) {
  const Inputs* inputs = model.get<Preview>().inputs();
  return inputs != nullptr && list_data(*inputs).empty() ? "No buffers or textures" : "";
}

class DataPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  // They start afresh with each buffer or texture.
  struct Choices {
    std::string column;
    BufferViews views;
    OutputView output_view;
    Zoom zoom;
    uint32_t level = 0;
  };
  struct TexturePictures {
    Texture now;
    Texture then;
    PictureView view;
    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const Picture> changes;
    uint64_t changed = 0;
  };

  void choose_column(const Context& ui, Rect box, const BufferTable& table);
  void draw_changes(const Context& ui, Rect line, const Rendered& rendered, const DataItem& item,
                    const std::string& amount, bool any);
  void draw_buffer(const Window& window, Rect bar, Rect area, const Rendered& rendered,
                   const DataItem& item);
  void make_pictures(const Rendered& rendered, const DataItem& item);
  void draw_texture(const Window& window, Rect bar, Rect area, const Rendered& rendered,
                    const DataItem& item);

  Watch<std::pair<uint64_t, std::string>> item_;
  Choices chosen_;
  BufferView view_ = BufferView::table;
  bool shows_changes_ = false;
  Baseline baseline_ = Baseline::before_run;

  Watch<std::tuple<std::shared_ptr<const StepRun>, std::shared_ptr<const StepRun>, std::string,
                   Baseline, OutputView, uint32_t>>
      seen_;
  uint64_t changed_bytes_ = 0;
  TexturePictures pictures_;
  PictureBox box_;
};

}  // namespace

void DataPanel::choose_column(const Context& ui, Rect box, const BufferTable& table) {
  const bool shows_one = view_ == BufferView::plot || view_ == BufferView::picture;
  const BufferColumn* shown = shows_one ? column_to_plot(table) : table.only();
  if (!begin_dropdown(ui, "column", box, shown != nullptr ? shown->key : "Every member")) {
    return;
  }
  if (!shows_one && choice(ui, "Every member", shown == nullptr)) {
    chosen_.column.clear();
  }
  for (const BufferColumn& column : table.columns()) {
    if (column.size() > 1 && choice(ui, column.key, &column == shown, column.type.name())) {
      chosen_.column = column.key;
    }
  }
  ImGui::EndPopup();
}

void DataPanel::draw_changes(const Context& ui, Rect line, const Rendered& rendered,
                             const DataItem& item, const std::string& amount, bool any) {
  if (!item.input->writable()) {
    draw_text(ui.fonts.small, line, ui.colours.muted, "The shader only reads it.");
    return;
  }
  const ImU32 colour = any ? ui.colours.warning : ui.colours.muted;
  draw_icon(ui, line.cut_left(ui.px(16)), colour, any ? Icon::changed : Icon::equal);
  line.cut_left(ui.px(4));
  line.cut_left(draw_text(ui.fonts.small, line, colour, (any ? amount : "Nothing") + " changed") +
                ui.px(6));
  if (rendered.before.run) {
    choose(ui, line, std::array<std::string_view, 2>{"by the run", "by this step"}, baseline_);
  } else {
    draw_text(ui.fonts.small, line.inset(-ui.px(2), 0), colour, "by the run");
  }
}

void DataPanel::draw_buffer(const Window& window, Rect bar, Rect area, const Rendered& rendered,
                            const DataItem& item) {
  const Context& ui = window.ui;
  const BufferTable table(buffer_states(rendered, item, baseline_), chosen_.column);
  if (seen_.changed(
          {rendered.after.run, rendered.before.run, item.input->name, baseline_, {}, 0})) {
    changed_bytes_ = changed_bytes(table.states());
  }
  choose(ui, bar, std::array<std::string_view, 4>{"Table", "Hex", "Plot", "Image"}, view_);
  const bool has_arrays = std::ranges::any_of(
      table.columns(), [](const BufferColumn& column) { return column.size() > 1; });
  if (view_ != BufferView::hex && has_arrays && table.columns().size() > 1) {
    choose_column(ui, room_for_tools(ui, bar, area, ui.px(130)), table);
  } else {
    draw_beside_or_below(ui, bar, area, ui.colours.muted,
                         fmt::format("{} of {}", counted(table.states().now.size(), "byte"),
                                     item.input->type.name()));
  }
  Rect footer = area.cut_bottom(ui.px(30)).inset(ui.px(10), 0);
  if (changed_bytes_ > 0 &&
      icon_button(ui, footer.cut_right(ui.px(26)), Icon::chevron_down, "Go to the next change")) {
    chosen_.views.find_next_change(table);
    view_ = view_ == BufferView::hex ? view_ : BufferView::table;
  }
  draw_changes(ui, footer, rendered, item, counted(changed_bytes_, "byte"), changed_bytes_ > 0);
  ImGui::PushID(item.input->name.c_str());
  view_ = chosen_.views.draw(ui, area, table, *rendered.inputs, view_);
  ImGui::PopID();
  if (const std::optional<BufferRow>& row = chosen_.views.clicked()) {
    pick(window,
         {.item = item, .title = row->path, .offset = row->offset, .size = row->type.size()});
  }
}

void DataPanel::make_pictures(const Rendered& rendered, const DataItem& item) {
  const Texture& whole = rendered.after.run->result.textures[item.index];
  chosen_.level = std::min(chosen_.level, whole.levels - 1);
  if (!seen_.changed({rendered.after.run, rendered.before.run, item.input->name, baseline_,
                      chosen_.output_view, chosen_.level})) {
    return;
  }
  TexturePictures next{level_of(whole, chosen_.level),
                       level_of(earlier_texture(rendered, item, baseline_), chosen_.level)};
  next.view = picture_view(next.now, chosen_.output_view);
  next.picture = std::make_shared<Picture>(to_picture(next.now, next.view));
  if (item.input->writable()) {
    PictureDifference difference = picture_difference(next.then, next.now, 0, next.view.plane);
    next.changed = difference.pixels;
    next.changes = std::make_shared<Picture>(std::move(difference.picture));
  }
  pictures_ = std::move(next);
}

void DataPanel::draw_texture(const Window& window, Rect bar, Rect area, const Rendered& rendered,
                             const DataItem& item) {
  const Context& ui = window.ui;
  const Texture& whole = rendered.after.run->result.textures[item.index];
  make_pictures(rendered, item);
  output_view_button(ui, bar.cut_right(ui.px(27)), pictures_.now, pictures_.view,
                     chosen_.output_view);
  if (pictures_.changes) {
    choose(ui, bar, std::array<std::string_view, 2>{"Image", "Changes"}, shows_changes_);
  } else if (whole.levels > 1) {
    if (begin_dropdown(ui, "level", bar.cut_left(ui.px(86)),
                       fmt::format("level {}", chosen_.level))) {
      for (uint32_t level = 0; level < whole.levels; ++level) {
        const auto [width, height, depth] = level_extent(whole, level);
        chosen_.level = choice(ui, fmt::format("level {}", level), level == chosen_.level,
                               fmt::format("{} × {}", width, height))
                            ? level
                            : chosen_.level;
      }
      ImGui::EndPopup();
    }
    bar.cut_left(ui.px(8));
  }
  draw_beside_or_below(ui, bar, area, ui.colours.muted, shape_text(whole));
  draw_changes(ui, area.cut_bottom(ui.px(30)).inset(ui.px(10), 0), rendered, item,
               counted(pictures_.changed, "texel"), pictures_.changed > 0);
  box_.shows_marks = shows_changes_ && pictures_.changes;
  const PictureTouch touched =
      box_.draw(ui, "texture", area.inset(ui.px(10), 0),
                box_.shows_marks ? pictures_.changes : pictures_.picture, chosen_.zoom);
  if (touched.pixel && !touched.held) {
    const auto [x, y] = *touched.pixel;
    const std::string now = texel_text(pictures_.now, x, y, pictures_.view.plane);
    const std::string then = texel_text(pictures_.then, x, y, pictures_.view.plane);
    tooltip(ui, fmt::format("texel {}, {} = {}", x, y, now), now == then ? "" : "It was " + then);
    if (touched.clicked) {
      pick(window, {.item = item,
                    .title = fmt::format("{} at {}, {}", item.input->name, x, y),
                    .texel = {x, y, pictures_.view.plane},
                    .level = chosen_.level});
    }
  }
}

void DataPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  if (!rendered || !rendered->after.run) {
    const bool failed = rendered && rendered->after.failure;
    empty_state(ui, area, failed ? "This step did not run" : "Running…",
                failed ? rendered->after.failure->message() : "");
    return;
  }
  const std::vector<DataItem> items = list_data(*rendered->inputs);
  if (items.empty()) {
    empty_state(ui, area, "No buffers or textures",
                "This entry point uses none. What it draws is in the preview.");
    return;
  }
  const Rect saver = tools.cut_right(ui.px(27));
  const Rect chooser = tools.width() >= ui.px(130) ? tools.cut_right(ui.px(190)).inset(ui.px(3), 0)
                                                   : area.cut_top(ui.px(34)).inset(ui.px(10), 0);
  const DataItem& item = choose_item(window, chooser, items);
  if (icon_button(ui, saver, Icon::download,
                  item.is_texture ? "Save the texture…" : "Save the buffer…")) {
    window.send(show_data(item.input->name));
    window.send(ask_to_save(item.is_texture ? "Save the texture as .png, .exr, .npy or .csv"
                                            : "Save the buffer as .bin, .csv, .npy or .exr",
                            item.is_texture ? ".png" : ".bin", with_path<SaveBuffer>,
                            item.input->name));
  }
  if (item_.changed({window.get<Files>().workspace.shader(), item.input->name})) {
    chosen_ = {};
  }
  if (const std::optional<uint64_t> byte = window.get<DataChoice>().byte) {
    chosen_.column.clear();
    chosen_.views.mark(*byte);
    view_ = BufferView::table;
    window.send(assign(&DataChoice::byte, std::nullopt));
  }
  const Scrolling scrolling(ui, "data", area, ui.px(150));
  const Rect bar = area.cut_top(ui.px(36)).inset(ui.px(10), 0);
  for (const DataSection& section : window.registry.all<DataSection>()) {
    section.draw(window, area, item);
  }
  item.is_texture ? draw_texture(window, bar, area, *rendered, item)
                  : draw_buffer(window, bar, area, *rendered, item);
}

void add_data(Registry& registry) {
  registry.add_feature<DataChoice>();
  registry.add(PaneKind{.id = data_pane,
                        .rank = 30,
                        .chord = alt('D'),
                        .make = make_pane<DataPanel>,
                        .explain_absence = explain_missing_run,
                        .why_empty = why_no_data});
  registry.add(PictureStandIn{BufferPreview()});
}

}  // namespace shadestep::ui
