#include "ui/editor/line_search.h"

#include <fmt/core.h>

#include <charconv>

#include "ui/files/files.h"
#include "ui/text/motion.h"

namespace shadestep::ui {

std::vector<ListEntry> search_lines(const Model& model, std::string_view query) {
  uint32_t number = 0;
  if (std::from_chars(query.data(), query.data() + query.size(), number).ec != std::errc()) {
    return {};
  }
  const Workspace& workspace = model.get<Files>().workspace;
  const CodeText& code = workspace.document().buffer().code();
  number = std::clamp(number, 1U, code.line_count());
  const Span line = code.line(number - 1);
  const uint32_t start = indentation_end(code.text(), line);
  return {{fmt::format("Line {}", number), std::string(code.text({start, line.end})), "",
           in_order({EditText{{.action = TextEdit::Action::select, .span = {start, start}}},
                     ShowSource{}})}};
}

}  // namespace shadestep::ui
