#include "ui/layout/reordering.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/layout/shrink.h"
#include "compiler/link/link.h"
#include "renderer/inputs/values_by_member.h"
#include "ui/files/files.h"
#include "ui/steps/steps.h"

namespace shadestep::ui::layouts {
namespace {

// Replaces the lines from the first that differs, and leaves the caret before them.
void add_edit(std::vector<Command>& commands, Span file, std::string_view was,
              std::string_view now) {
  if (was == now) {
    return;
  }
  const auto same = static_cast<size_t>(std::ranges::mismatch(was, now).in1 - was.begin());
  const size_t line = was.substr(0, same).rfind('\n') + 1;
  const auto begin = static_cast<uint32_t>(file.begin + line);
  commands.emplace_back(ShowSource{Span{begin, file.end}});
  commands.emplace_back(
      EditText{{.action = TextEdit::Action::paste, .text = std::string(now.substr(line))}});
  commands.emplace_back(ShowSource{Span{begin, begin}});
}

}  // namespace

std::vector<Command> reorder_commands(const Model& model, std::string_view structure) {
  const std::shared_ptr<const CheckedText>& text = model.get<Steps>().compiled().text;
  const bool is_sound =
      text && text->revision == model.get<Files>().workspace.revision() && text->checked.valid;
  const Node declared = is_sound ? text->checked.program.find_global(structure) : Node{};
  if (!declared) {
    return {
        Announce{"Mend the shader's errors first: until then, not every constructor is known."}};
  }
  if (const auto failure = check_reorderable(*text->linked, declared.type())) {
    return {ShowSource{failure->diagnostic.span},
            Announce{"Nothing was changed: " + failure->message()}};
  }
  const Source& source = *text->source;
  const MemberOrder order = tightest_order(declared.type());
  const Outcome<Scene> scene =
      with_values_by_member(model.get<Files>().scene, text->checked.program, declared.type());
  if (!scene) {
    return {Announce{"Nothing was changed: " + scene.failure().message()}};
  }
  std::vector<Command> commands{SetScene{*scene}};
  // The last file first, so that the others stay where they are.
  for (size_t file = source.files().size(); file-- > 0;) {
    const Span span = source.files()[file].span;
    const Outcome<std::string> reordered =
        reorder_in_source(source.text(), span, text->checked.program, declared.type(), order);
    if (!reordered) {
      return {ShowSource{reordered.failure().diagnostic.span},
              Announce{"Nothing was changed: " + reordered.failure().message()}};
    }
    add_edit(commands, span, source.text(span), *reordered);
  }
  commands.emplace_back(Announce{fmt::format(
      "{} is {} bytes smaller. Change the host's struct to match.", structure, order.saved)});
  return commands;
}

}  // namespace shadestep::ui::layouts
