#include "ui/history/history_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "renderer/history/wording.h"
#include "renderer/image/picture.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

using history::CallTouch;
using history::Fragment;

constexpr size_t most_listed_storers = 64;

// With few digits, and of several members or samples only the first.
std::string brief_value(const CallTouch& touch) {
  const auto parts = numbers_of(*touch.frame, touch.address, touch.after);
  std::string text;
  for (const double number : parts.front()) {
    text += text.empty() ? "" : ", ";
    text += std::trunc(number) == number && std::abs(number) <= UINT32_MAX
                ? fmt::format("{:.0f}", number)
                : fmt::format("{:.4g}", number);
  }
  return std::ranges::count(parts, parts.front()) == std::ssize(parts) ? text : text + " …";
}

std::optional<std::array<uint8_t, 3>> colour_left_by(const CallTouch& touch) {
  const auto* texel = std::get_if<Texture>(&touch.after);
  if (texel == nullptr || texel->samples > 1 || !texel_layout(texel->format).is_color() ||
      texel_layout(texel->format).is_integer()) {
    return std::nullopt;
  }
  const Picture picture = to_picture(*texel, default_view(*texel));
  return std::array{picture.rgba[0], picture.rgba[1], picture.rgba[2]};
}

void add_invocations(const CallTouch& touch, std::vector<HistoryRow>& rows) {
  if (std::string caveat = caveat_text(touch); !caveat.empty()) {
    rows.push_back({.text = caveat, .hint = caveat});
  }
  for (const Fragment& fragment : touch.fragments) {
    const std::string fate = fate_text(touch, fragment);
    rows.push_back({.kind = HistoryRow::Kind::invocation,
                    .text = primitive_text(touch, fragment),
                    .detail = fate,
                    .hint = fmt::format("{}: {}", fragment_text(touch, fragment), fate),
                    .touch = &touch,
                    .pick = fragment.pick,
                    .lost = !fragment.landed()});
  }
  for (const history::Storer& storer :
       std::span(touch.storers).last(std::min(touch.storers.size(), most_listed_storers))) {
    rows.push_back({.kind = HistoryRow::Kind::invocation,
                    .text = storer_text(storer),
                    .hint = storer_text(storer),
                    .touch = &touch,
                    .pick = storer.pick});
  }
}

}  // namespace

std::vector<HistoryRow> history_rows(const history::History& found) {
  std::vector<HistoryRow> rows;
  if (!found.writer) {
    rows.push_back({.text = found.is_older ? fmt::format("No call wrote it in the last {} frames.",
                                                         history::most_frames_back)
                                           : "It comes from the first contents: no call wrote it.",
                    .hint = writer_text(found)});
  }
  for (size_t i = 0; i < found.touches.size(); ++i) {
    const CallTouch& touch = found.touches[i];
    const std::string text = touch_text(found, touch);
    rows.push_back({.kind = HistoryRow::Kind::call,
                    .text = text,
                    .detail = brief_value(touch),
                    .hint = fmt::format("{}: {}", text, change_text(touch)),
                    .touch = &touch,
                    .pick = touch.pick(),
                    .is_writer = i == (found.behind ? found.behind : found.writer),
                    .colour = colour_left_by(touch)});
    add_invocations(touch, rows);
  }
  return rows;
}

bool adds_nothing_to_trace(const history::History& found) {
  size_t plain = 0;
  size_t unshaded = 0;
  for (const CallTouch& touch : found.touches) {
    const std::array own{touch.address.texel[0], touch.address.texel[1], 0U};
    for (const history::Storer& storer : touch.storers) {
      if (storer.pick.invocation != own) {
        return false;
      }
      ++plain;
    }
    for (const Fragment& fragment : touch.fragments) {
      const bool was_shaded = fragment.fate < history::Fate::scissored;
      const bool is_plain = fragment.landed() || fragment.fate == history::Fate::discarded;
      if (was_shaded && !is_plain) {
        return false;
      }
      ++(was_shaded ? plain : unshaded);
    }
  }
  return plain == 1 || plain + unshaded == 0;
}

}  // namespace shadestep::ui
