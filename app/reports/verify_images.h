// The pictures that `verify --images` saves.

#pragma once

#include <filesystem>
#include <string>

#include "app/reports/report.h"
#include "app/reports/verify_report.h"

namespace shadestep {

// Each is named `prefix`, and then for its call, its step or side, and its output.
ExitStatus write_images(const std::filesystem::path& folder, const std::string& prefix,
                        const VerifyReport& report);

}  // namespace shadestep
