#include "ui/steps/source_listing.h"

#include <algorithm>

#include "compiler/link/host_strings.h"
#include "compiler/tree/walk.h"
#include "ui/steps/explanation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/listing.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// In the text that the steps were made of. Empty if it has no place there.
Span selected_in_source(const Steps& steps) {
  const Selection& selection = steps.selection();
  if (selection.link) {
    return {};
  }
  return selection.node ? selection.node.span() : steps.outdated() ? Span{} : selection.span;
}

// The shader's own, unless another is wanted.
template <typename Wanted>
size_t source_file_where(const Source& source, const Wanted& wanted) {
  const std::vector<Source::File>& files = source.files();
  return static_cast<size_t>(std::find_if(files.begin(), files.end() - 1, wanted) - files.begin());
}

// The first character of a host file's shader, counted in that file. Empty for any other file.
Span start_of_hosted_shader(const Program& program, const Source::File& file) {
  uint32_t start = file.span.end;
  for (const Node global : is_host_file(file.name) ? program.globals() : std::span<const Node>()) {
    if (!global.span().empty() && file.span.contains(global.span().begin)) {
      start = std::min(start, global.span().begin);
    }
  }
  return start == file.span.end ? Span{}
                                : Span{start - file.span.begin, start - file.span.begin + 1};
}

}  // namespace

void SourceListing::show_file(const Source& source, size_t file) {
  file_ = file;
  name_ = source.files()[file].name;
  code_ = {std::string(source.text(source.files()[file].span)), Language::wgsl};
}

void SourceListing::choose_file(const Context& ui, Rect tools, const Source& source) {
  const std::string shown = file_name(name_);
  const float width = std::min(text_width(ui.fonts.text, shown) + ui.px(36), tools.width());
  if (begin_dropdown(ui, "source file", tools.cut_right(width), shown)) {
    for (size_t file = source.files().size(); file-- > 0;) {
      if (choice(ui, file_name(source.files()[file].name), file == file_)) {
        show_file(source, file);
      }
    }
    ImGui::EndPopup();
  }
}

void SourceListing::draw(const Window& window, Rect area, Rect tools) {
  const Steps& steps = window.get<Steps>();
  const CheckedText& text = *steps.lowered()->text;
  const Source& source = *text.source;
  if (shader_.changed(steps.compiled().shader)) {
    name_.clear();
  }
  if (source_.changed(text.source)) {
    show_file(source, source_file_where(
                          source, [&](const Source::File& file) { return file.name == name_; }));
  }
  const Span selected = selected_in_source(steps);
  const auto holds_selected = [&](const Source::File& file) {
    return !selected.empty() && file.span.contains(selected.begin);
  };
  const bool moved = selection_.changed(steps.selection().serial);
  if (moved && !selected.empty() && !holds_selected(source.files()[file_])) {
    show_file(source, source_file_where(source, holds_selected));
  }
  if (source.files().size() > 1) {
    choose_file(window.ui, tools, source);
  }
  const Source::File& file = source.files()[file_];
  std::vector<Span> lit;
  if (holds_selected(file)) {
    lit.push_back({selected.begin - file.span.begin,
                   std::min(selected.end, file.span.end) - file.span.begin});
  }
  const Program& program = text.checked.program;
  const Span hosted = start_of_hosted_shader(program, file);
  const bool opens = hosted_.changed({steps.compiled().shader, hosted.begin}) && !hosted.empty();
  const Listing listing{.code = code_,
                        .lit = lit,
                        .reveal = moved,
                        .matches = {.current = hosted, .reveal = opens && lit.empty()}};
  if (const auto pointed = draw_listing(window.ui, "source", area, listing)) {
    const Node node =
        pointed->on_text ? source_node_at(program, file.span.begin + pointed->offset) : Node();
    if (pointed->clicked) {
      window.send(Select{node});
    } else if (node) {
      node_tooltip(window.ui, program, node);
    }
  }
}

}  // namespace shadestep::ui
