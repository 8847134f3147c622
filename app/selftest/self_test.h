// `devices --test`: runs the checks on one device, and prints a report that is fit to publish.

#pragma once

#include <string_view>

#include "app/reports/report.h"
#include "renderer/project/machine.h"

namespace shadestep::selftest {

// Takes the checks whose `group: name` contains `only`. Throws a Failure if there are none, or if
// there is no device.
ExitStatus test_device(const Machine& machine, std::string_view only, bool as_json);

}  // namespace shadestep::selftest
