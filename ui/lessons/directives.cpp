#include "ui/lessons/directives.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/optimiser/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/source/suggestion.h"
#include "renderer/cost/gpus.h"
#include "renderer/plan/machine_steps.h"
#include "ui/cost/cost_meter.h"
#include "ui/data/run_data.h"
#include "ui/debugger/debugger.h"
#include "ui/editor/problems.h"
#include "ui/graph/graphs.h"
#include "ui/inputs/input_files.h"
#include "ui/layout/layout_lab.h"
#include "ui/verify/background_verifier.h"

namespace shadestep::ui::lessons {
namespace {

template <typename Enum, size_t count>
Enum choose(Line& line, std::string_view what, const std::string_view (&names)[count]) {
  return static_cast<Enum>(line.one_of(what, names));
}

std::string pass_name(Line& line) {
  const std::string_view name = line.word("the name of a pass");
  if (find_pass(name) == nullptr && find_optimiser_pass(name) == nullptr) {
    std::vector<std::string_view> names;
    std::ranges::transform(optimiser_passes(), std::back_inserter(names), &Pass::name);
    for (const PipelineEntry& entry : all_passes()) {
      names.push_back(entry.pass.name);
    }
    line.refuse(fmt::format("no pass is named '{}'", name), suggest_one_of(name, names));
  }
  return std::string(name);
}

void switch_pass(Line& line, std::vector<std::string>& add_to, std::vector<std::string>& undo_in) {
  std::string name = pass_name(line);
  if (std::erase(undo_in, name) == 0) {
    add_to.push_back(std::move(name));
  }
}

Pick read_pick(Line& line) {
  constexpr Stage stages[] = {Stage::fragment, Stage::vertex, Stage::compute};
  constexpr std::string_view names[] = {"pixel", "vertex", "invocation"};
  Pick pick{stages[line.one_of("thing to trace", names)]};
  std::ranges::copy(pick.stage == Stage::fragment ? line.counts("X, Y", 2, 2)
                    : pick.stage == Stage::vertex ? line.counts("a vertex, then an instance", 1, 2)
                                                  : line.counts("X, Y, Z", 1, 3),
                    pick.at.begin());
  return pick;
}

void set_value(Line& line, PageSetup& page_setup) {
  const std::string path(line.word("the path of an input"));
  constexpr std::string_view equals[] = {"="};
  line.one_of("sign", equals);
  page_setup.scene.values[path] = line.numbers();
}

// Only those that any machine may have. A device's own name would mean nothing on the next.
void choose_gpu(Line& line, PageSetup& page_setup) {
  const std::vector<cost::GpuName> gpus = cost::gpu_choices({});
  std::vector<std::string_view> names;
  std::ranges::transform(gpus, std::back_inserter(names), &cost::GpuName::name);
  page_setup.gpu = names[line.one_of("GPU", names)];
}

void choose_barrier(Line& line, PageSetup& page_setup) {
  page_setup.side = workgroup_pane;
  if (Line(line).word("a barrier's number, or 'end'") == "end") {
    line.word("");
    page_setup.barrier = 0;
    return;
  }
  page_setup.barrier = line.counts("a barrier's number", 1, 1)[0];
  if (*page_setup.barrier == 0) {
    line.refuse("barriers count from 1");
  }
}

struct DirectiveKind {
  std::string_view name;
  void (*apply)(Line&, PageSetup&);
};

constexpr DirectiveKind directives[] = {
    {"target",
     [](Line& line, PageSetup& page_setup) {
       page_setup.scene.target = static_cast<Target>(line.one_of("target", spellings(Target{})));
     }},
    {"step",
     [](Line& line, PageSetup& page_setup) {
       page_setup.step = line.word("the name of a step");
       page_setup.switches.optimise = names_optimiser_step(page_setup.step);
       page_setup.switches.machine_code = machine_form(page_setup.step).has_value();
     }},
    {"skip",
     [](Line& line, PageSetup& page_setup) {
       switch_pass(line, page_setup.switches.skip, page_setup.switches.with);
     }},
    {"with",
     [](Line& line, PageSetup& page_setup) {
       switch_pass(line, page_setup.switches.with, page_setup.switches.skip);
     }},
    {"discard",
     [](Line& line, PageSetup& page_setup) {
       page_setup.discard =
           static_cast<DiscardMode>(line.one_of("way to discard", spellings(DiscardMode{})));
     }},
    {"set", set_value},
    {"code",
     [](Line& line, PageSetup& page_setup) {
       constexpr std::array panes{diff_pane,  source_pane, tree_pane,        output_pane,
                                  debug_pane, graph_pane,  discard_lab_pane, layout_lab_pane};
       page_setup.code = panes.at(choose<size_t>(
           line, "code pane",
           {"diff", "source", "tree", "output", "debug", "graph", "discard-lab", "layout-lab"}));
     }},
    {"picture",
     [](Line& line, PageSetup& page_setup) {
       page_setup.preview =
           choose<PreviewTab>(line, "picture", {"all", "after", "before", "delta"});
     }},
    {"side",
     [](Line& line, PageSetup& page_setup) {
       constexpr std::array panes{layout_pane, inputs_pane, data_pane, trace_pane};
       page_setup.side =
           panes.at(choose<size_t>(line, "side pane", {"layout", "inputs", "data", "trace"}));
     }},
    {"list",
     [](Line& line, PageSetup& page_setup) {
       constexpr std::array panes{edits_pane, problems_pane, cost_pane};
       page_setup.list = panes.at(choose<size_t>(line, "list", {"edits", "problems", "cost"}));
     }},
    {"function",
     [](Line& line, PageSetup& page_setup) {
       page_setup.function = line.word("the name of a function");
     }},
    {"gpu", choose_gpu},
    {"barrier", choose_barrier},
    {"passes",
     [](Line& line, PageSetup& page_setup) {
       page_setup.takes_own_passes = choose<size_t>(line, "kind of passes", {"own"}) == 0;
     }},
    {"zoom",
     [](Line& line, PageSetup& page_setup) {
       const std::vector<uint32_t> at = line.counts("X, Y", 2, 2);
       page_setup.zoom = {at[0], at[1]};
     }},
    {"trace", [](Line& line, PageSetup& page_setup) { page_setup.trace = read_pick(line); }},
    {"select",
     [](Line& line, PageSetup& page_setup) {
       page_setup.select = line.rest("a piece of the shader");
     }},
};

void read_comparison(Line& line, Claim& claim) {
  claim.relation = choose<Relation>(line, "comparison", {"=", "!=", "<", ">"});
  claim.numbers = line.numbers();
}

template <ClaimKind kind>
void read_measure(Line& line, Claim& claim) {
  claim.kind = kind;
  claim.subject = line.word("a name");
  read_comparison(line, claim);
}

template <ClaimKind kind>
void read_pass_claim(Line& line, Claim& claim) {
  claim.kind = kind;
  claim.subject = pass_name(line);
}

template <ClaimKind kind>
void read_count(Line& line, Claim& claim) {
  claim.kind = kind;
  read_comparison(line, claim);
}

void read_hazard(Line& line, Claim& claim) {
  claim.kind = ClaimKind::hazard;
  claim.subject = line.rest("a kind of hazard");
  std::vector<std::string_view> names;
  for (int kind = 0; kind <= static_cast<int>(hazards::HazardKind::webgpu_limit); ++kind) {
    names.push_back(hazard_name(static_cast<hazards::HazardKind>(kind)));
  }
  if (std::ranges::count(names, claim.subject) == 0) {
    line.refuse(fmt::format("'{}' is no kind of hazard", claim.subject),
                suggest_one_of(claim.subject, names));
  }
}

struct ClaimForm {
  std::string_view name;
  void (*read)(Line&, Claim&);
};

constexpr ClaimForm claim_forms[] = {
    {"output",
     [](Line& line, Claim& claim) {
       claim.kind = choose<ClaimKind>(line, "claim about the output",
                                      {"changes", "stays", "right", "wrong"});
     }},
    {"acts", read_pass_claim<ClaimKind::acts>},
    {"idle", read_pass_claim<ClaimKind::idle>},
    {"code",
     [](Line& line, Claim& claim) {
       const bool lacks = choose<bool>(line, "claim about the code", {"has", "lacks"});
       claim.kind = lacks ? ClaimKind::code_lacks : ClaimKind::code_has;
       claim.subject = line.rest("a piece of code");
     }},
    {"compiles", [](Line& /*line*/, Claim& claim) { claim.kind = ClaimKind::compiles; }},
    {"error",
     [](Line& line, Claim& claim) {
       claim.kind = ClaimKind::error;
       claim.subject = line.rest("a piece of the error's message");
     }},
    {"pixel",
     [](Line& line, Claim& claim) {
       claim.kind = ClaimKind::pixel;
       std::ranges::copy(line.counts("X, Y", 2, 2), claim.pixel.begin());
       read_comparison(line, claim);
     }},
    {"value", read_measure<ClaimKind::value>},
    {"buffer", read_measure<ClaimKind::buffer>},
    {"offset", read_measure<ClaimKind::offset>},
    {"size", read_measure<ClaimKind::size>},
    {"at-risk", read_count<ClaimKind::at_risk>},
    {"blocks", read_count<ClaimKind::blocks>},
    {"loops", read_count<ClaimKind::loops>},
    {"phis", read_count<ClaimKind::phis>},
    {"instructions", read_count<ClaimKind::instructions>},
    {"visits",
     [](Line& line, Claim& claim) {
       claim.subject = line.words("the name of a block");
       read_count<ClaimKind::visits>(line, claim);
     }},
    {"hazard", read_hazard},
    {"hazards", read_count<ClaimKind::hazards>},
    {"memory", read_measure<ClaimKind::memory>},
    {"barriers", read_count<ClaimKind::barriers>},
    {"otherwise", nullptr},
};

template <typename Entry, size_t count>
const Entry& entry_for(Line& line, std::string_view what, const Entry (&table)[count]) {
  std::array<std::string_view, count> names;
  std::ranges::transform(table, names.begin(), &Entry::name);
  return table[line.one_of(what, names)];
}

// The last of the lines that start with the first of the words that any starts with.
std::optional<Span> line_starting(const Source& source, std::span<const Span> lines,
                                  std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const auto found = std::find_if(lines.rbegin(), lines.rend(),
                                    [&](Span line) { return source.text(line).starts_with(word); });
    if (found != lines.rend()) {
      return *found;
    }
  }
  return std::nullopt;
}

}  // namespace

void apply_directive(Line line, PageSetup& page_setup) {
  entry_for(line, "direction", directives).apply(line, page_setup);
  line.expect_end();
}

void check_setup(const PageSetup& page_setup, const Source& source, std::span<const Span> lines) {
  // With no line to blame, the mistake is an earlier block's, and has been reported there.
  const auto refuse = [&](std::initializer_list<std::string_view> words, std::string message,
                          std::vector<Label> hints = {}) {
    if (const std::optional<Span> line = line_starting(source, lines, words)) {
      throw CompileError(*line, std::move(message), std::move(hints));
    }
  };
  LoweringOptions options = page_setup.switches;
  options.target = page_setup.target();
  const Outcome<std::vector<Step>> listed = list_steps(options);
  if (!listed) {
    refuse({"skip", "with", "target"}, listed.failure().message());
    return;
  }
  std::vector<std::string_view> steps(options.skip.begin(), options.skip.end());
  steps.emplace_back("link");
  steps.insert(steps.end(), machine_step_names.begin(), machine_step_names.end());
  for (const Step& step : *listed) {
    steps.emplace_back(step.name);
  }
  if (std::ranges::find(steps, page_setup.step) == steps.end()) {
    refuse({"step", "target", "skip"},
           fmt::format("the {} target has no step '{}'", spelling(options.target), page_setup.step),
           suggest_one_of(page_setup.step, steps));
  }
  if (page_setup.text.find(page_setup.select) == std::string::npos) {
    refuse({"select"}, fmt::format("the shader has no '{}' to select", page_setup.select));
  }
  if (page_setup.barrier && (!page_setup.trace || page_setup.trace->stage != Stage::compute)) {
    refuse({"barrier", "trace"}, "'barrier' needs a line 'trace invocation X, Y, Z'");
  }
  const auto [width, height] = page_setup.scene.size;
  if (page_setup.zoom && ((*page_setup.zoom)[0] >= width || (*page_setup.zoom)[1] >= height)) {
    refuse({"zoom"},
           fmt::format("this pixel is outside the picture, which is {} by {}", width, height));
  }
}

std::optional<std::string_view> lacking_direction(const Claim& claim, const PageSetup& page_setup) {
  if ((claim.kind == ClaimKind::value || claim.kind == ClaimKind::visits) && !page_setup.trace) {
    return "trace";
  }
  if (claim.kind == ClaimKind::memory && !page_setup.barrier) {
    return "barrier";
  }
  return std::nullopt;
}

void add_claim(Line line, std::vector<Claim>& claims) {
  const ClaimForm& form = entry_for(line, "claim", claim_forms);
  if (form.read != nullptr) {
    Claim claim{.span = line.whole()};
    form.read(line, claim);
    line.expect_end();
    claims.push_back(std::move(claim));
  } else if (claims.empty()) {
    line.refuse("'otherwise' must follow a claim");
  } else {
    std::string& words = claims.back().otherwise;
    words += words.empty() ? "" : " ";
    words += line.rest("what to tell the learner");
  }
}

}  // namespace shadestep::ui::lessons
