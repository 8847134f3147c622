#include "compiler/instrument/members.h"

namespace shadestep {

void add_member_words(Probe& probe) {
  probe.add_word("member");
  probe.add_word("outside");
}

ProbeSetup with_cleared_memory(ProbeSetup setup) {
  if (!setup.lower_afterwards && setup.step.root().contains(Trait::workgroup)) {
    setup.lower_afterwards = true;
    setup.options = {.entry = setup.step.entry_points().size() > 1 ? setup.options.entry : "",
                     .overrides = setup.options.overrides,
                     .skip = {"external-textures", "robustness", "preserve-padding"},
                     .until = "zero-init-workgroup-memory"};
  }
  return setup;
}

}  // namespace shadestep
