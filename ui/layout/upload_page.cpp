#include <fmt/format.h>

#include <array>

#include "compiler/host/host_text.h"
#include "ui/layout/pages.h"
#include "ui/layout/table.h"
#include "ui/widgets/reflow.h"

namespace shadestep::ui::layouts {
namespace {

constexpr auto formats = std::to_array<std::string_view>({"Numbers", "Hex"});
constexpr auto hints = std::to_array<std::string_view>(
    {"Paste numbers, such as `new Float32Array([1, 0, 0.5])` or what the browser's console prints.",
     "Paste bytes, such as `00 00 80 3f`, or words, such as `0x3f800000`."});

constexpr auto columns = std::to_array<TableColumn>({{"offset", 54, Align::right},
                                                     {"uploaded", 104, Align::right},
                                                     {"", 24},
                                                     {"read by"},
                                                     {"as", 112, Align::right}});

void draw_values(const Context& ui, Rect area, const Upload& upload) {
  const TableRows table(ui, "uploaded", area, columns, upload.values.size());
  for (size_t row = table.first(); row < table.last(); ++row) {
    const UploadedValue& value = upload.values[row];
    table.put(row, 0, ui.colours.muted, fmt::to_string(value.offset));
    table.put(row, 1, ui.colours.text, value.text);
    table.put(row, 2, ui.colours.warning, value.remark.empty() ? "" : "!");
    if (value.reader.empty()) {
      draw_text(ui.fonts.small, table.cell(row, 3), ui.colours.warning, value.remark);
    }
    table.put(row, 3, ui.colours.ink(Ink::type), value.reader);
    table.put(row, 4, value.remark.empty() ? ui.colours.text : ui.colours.warning, value.read_as);
    if (table.hovered() == row && !value.remark.empty()) {
      tooltip(ui, fmt::format("`{}` {}.", value.text, value.remark));
    }
  }
}

}  // namespace

// A runtime-sized array is as long as the upload makes it.
void UploadPage::renew(const LabWindow& lab) {
  const LayoutChoices& choices = lab.choices();
  const Type type = lab.item.sent;
  upload_.reset();
  if (!choices.upload.empty()) {
    upload_ = read_upload(choices.upload, choices.upload_format, type);
  }
  ByteMapOptions options{.unfolded = choices.unfolded};
  if (const auto [array, offset] = find_runtime_array(type); array && upload_ && *upload_) {
    const uint64_t bytes = std::max<uint64_t>((*upload_)->bytes.size(), offset) - offset;
    options.runtime_length =
        static_cast<uint32_t>(round_up(bytes, array.stride()) / array.stride());
  }
  mapped_ = map_item(lab.item, type, lab.item.program, options);
}

void UploadPage::draw(const LabWindow& lab, Rect area, Rect tools) {
  const Context& ui = lab.ui();
  if (lab.renewed) {
    renew(lab);
  }
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  auto [left, result] = split(ui, "upload|readers", area, axis_for(ui, area), text_share_);
  auto [text, map] = split(ui, "upload|map", left, Axis::down, map_share_);
  const auto format = static_cast<size_t>(lab.choices().upload_format);
  box_.draw(lab, text, tools, hints[format]);
  if (const std::optional<size_t> chosen = tool_segments(ui, tools, formats, format)) {
    lab.choose(&LayoutChoices::upload_format, static_cast<UploadFormat>(*chosen));
  }
  draw_beside_or_below(ui, tools, result, ui.colours.muted,
                       "Which member reads each number that a host uploads");

  std::span<const uint8_t> bytes;
  if (!upload_) {
    empty_state(
        ui, result, "No upload yet",
        "A JavaScript host has no struct to compare, so give what it writes to the buffer.");
  } else if (!*upload_) {
    empty_state(ui, result, "The upload cannot be read", upload_->failure().message());
  } else {
    bytes = (*upload_)->bytes;
    result.cut_top(ui.px(4));
    draw_note(ui, result, (*upload_)->fits ? Severity::note : Severity::warning,
              (*upload_)->summary, false);
    draw_values(ui, result, **upload_);
  }
  map.cut_top(ui.px(4));
  if (const auto pointed = draw_byte_grid(ui, "uploaded map", map, {mapped_, bytes})) {
    tooltip(ui, field_title(mapped_.map.fields[pointed->index]),
            field_details(mapped_, pointed->index, bytes));
  }
}

std::string UploadPage::text() const {
  if (!upload_) {
    return "";
  }
  return *upload_ ? upload_text(**upload_) : upload_->failure().message();
}

}  // namespace shadestep::ui::layouts
