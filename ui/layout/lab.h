// What every page of the layout lab gets for one frame, and what the pages share.

#pragma once

#include <span>
#include <string>
#include <utility>

#include "ui/editor/editor_view.h"
#include "ui/layout/byte_grid.h"
#include "ui/layout/layout_lab.h"
#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui::layouts {

struct LabWindow {
  const Window& window;
  const LayoutItems& items;
  const LayoutItem& item;
  const LayoutView& view;
  std::span<const uint8_t> bytes;  // What the buffer holds now. It may be empty.
  bool renewed = false;            // The item or a choice has changed since the last frame.

  const Context& ui() const { return window.ui; }
  const LayoutChoices& choices() const { return window.get<LayoutLab>().choices; }
  template <typename Part>
  void choose(Part LayoutChoices::* part, Part value) const {
    LayoutChoices changed = choices();
    changed.*part = std::move(value);
    window.send(assign(&LayoutLab::choices, std::move(changed)));
  }
};

// The structs that a host could declare: the item's, or all of the shader's.
Type host_struct_of(const LayoutItem& item);
std::vector<Type> host_structs(const LayoutItems& items);

// These take their room off the right of a toolbar.
bool tool_button(const Context& ui, Rect& tools, const char* text, bool primary = false);
std::optional<size_t> tool_segments(const Context& ui, Rect& tools,
                                    std::span<const std::string_view> names, size_t current);

// Takes its room off the top of the area. With `brief` it keeps to one line, and the rest is a
// tooltip.
void draw_note(const Context& ui, Rect& area, Severity severity, std::string_view text, bool brief);

// A small editor for a text that the user brings to the lab.
class PasteBox {
 public:
  explicit PasteBox(std::string LayoutChoices::* text) : text_(text) {}

  // It takes Paste and Clear off the right of `tools`. `hint` is shown while it is empty.
  void draw(const LabWindow& lab, Rect area, Rect& tools, std::string_view hint);

 private:
  std::string LayoutChoices::* text_;
  TextBuffer buffer_;
  EditorView editor_;
  bool focused_ = false;
};

}  // namespace shadestep::ui::layouts
