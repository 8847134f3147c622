#include "compiler/source/render.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "compiler/source/encoding.h"

namespace shadestep {
namespace {

// Bytes of a long line that are shown on each side of the place.
constexpr uint32_t context_bytes = 100;
constexpr size_t tab_width = 4;

struct Style {
  std::string_view word;
  std::string_view colour;
};
constexpr std::array<Style, 4> severity_styles{
    {{"error", "1;31"}, {"warning", "1;35"}, {"note", "1;36"}, {"note", "1;36"}}};
constexpr Style help_style{"help", "1;32"};
constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";

std::string paint(std::string_view text, std::string_view code, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

size_t terminal_width(UChar32 code) {
  if (u_charType(code) == U_NON_SPACING_MARK) {
    return 0;
  }
  const int32_t width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

// Those that turn the direction of text count too, since they can make a line read as another.
bool is_control(UChar32 code) {
  return u_charType(code) == U_CONTROL_CHAR || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0;
}

// A line of the user's text with nothing in it that a terminal would act on.
struct Excerpt {
  std::string text;
  size_t width = 0;

  void append(std::string_view bytes) {
    for (uint32_t i = 0; i < bytes.size();) {
      const uint32_t start = i;
      const int32_t code = take_code_point(bytes, i);
      if (code == '\t') {
        const size_t spaces = tab_width - width % tab_width;
        text.append(spaces, ' ');
        width += spaces;
      } else if (code < 0 || u_iscntrl(code) != 0) {
        text += "\uFFFD";
        ++width;
      } else {
        text += bytes.substr(start, i - start);
        width += terminal_width(code);
      }
    }
  }
};

uint32_t start_of_code_point(const Source& source, uint32_t offset, uint32_t earliest) {
  while (offset > earliest && U8_IS_TRAIL(source.text()[offset])) {
    --offset;
  }
  return offset;
}

std::string excerpt(const Source& source, Span span, const Style& style, bool colour) {
  const Span line = source.line_at(span.begin);
  const uint32_t at = std::min(span.begin, line.end);
  const uint32_t first =
      start_of_code_point(source, at - std::min(context_bytes, at - line.begin), line.begin);
  const uint32_t last = start_of_code_point(source, std::min(line.end, at + context_bytes), at);
  const uint32_t marked_end = std::clamp(span.end, at, last);

  Excerpt shown;
  shown.append(first > line.begin ? "..." : "");
  shown.append(source.text({first, at}));
  const size_t indent = shown.width;
  shown.append(source.text({at, marked_end}));
  std::string caret = "^";
  caret.resize(std::max<size_t>(1, shown.width - indent), '~');
  shown.append(source.text({marked_end, last}));
  shown.append(last < line.end ? "..." : "");

  const std::string number = fmt::format("{:>5}", source.place(at).line);
  return fmt::format("{} {}\n{} {}{}\n", paint(number + " |", faint, colour), shown.text,
                     paint(std::string(number.size(), ' ') + " |", faint, colour),
                     std::string(indent, ' '), paint(caret, style.colour, colour));
}

std::string entry(const Source& source, Span span, const Style& style, std::string_view message,
                  bool colour) {
  std::string heading = fmt::format(
      "{} {}\n", paint(fmt::format("{}:", style.word), style.colour, colour), printable(message));
  if (span.empty() || span.begin > source.text().size()) {
    return heading;
  }
  const Place place = source.place(span.begin);
  return paint(fmt::format("{}:{}:{}:", printable(place.file), place.line, place.column), bold,
               colour) +
         " " + heading + excerpt(source, span, style, colour);
}

const Style& style_of(Severity severity) { return severity_styles[static_cast<size_t>(severity)]; }

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (uint32_t i = 0; i < text.size();) {
    const uint32_t start = i;
    const int32_t code = take_code_point(text, i);
    const bool is_layout = code == '\t' || code == '\n' || text.substr(start).starts_with("\r\n");
    if (code < 0) {
      shown += "\uFFFD";
    } else if (!is_layout && is_control(code)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text.substr(start, i - start);
    }
  }
  return shown;
}

std::string render(const Source& source, const Diagnostic& diagnostic, bool colour) {
  std::string text =
      entry(source, diagnostic.span, style_of(diagnostic.severity), diagnostic.message, colour);
  for (const Label& label : diagnostic.labels) {
    text += label.span.empty()
                ? "  " + entry(source, {}, help_style, label.message, colour)
                : entry(source, label.span, style_of(Severity::note), label.message, colour);
  }
  return text;
}

}  // namespace shadestep
