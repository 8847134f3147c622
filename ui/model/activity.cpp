#include "ui/model/activity.h"

#include <fmt/core.h>

namespace shadestep::ui {

std::string activity_text(const Activity& activity) {
  switch (activity.kind) {
    case ActivityKind::compiling:
      return "Compiling";
    case ActivityKind::simulating:
      return fmt::format("Simulating: frame {} of {}", activity.done, activity.total);
    case ActivityKind::running:
      return "Running on the device";
    case ActivityKind::writing:
      return "Writing the output";
    case ActivityKind::verifying:
      return fmt::format("Verifying: {} of {} steps", activity.done, activity.total);
    case ActivityKind::comparing:
      return "Comparing on the device";
    case ActivityKind::tracing:
      break;
  }
  return "Tracing";
}

}  // namespace shadestep::ui
