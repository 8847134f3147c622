#include "app/reports/verify_images.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/image/image_file.h"

namespace shadestep {
namespace {

// As FOLDER/PREFIX.WHOSE.NAME.png. A page may give a texture any name.
ExitStatus write_image(const std::filesystem::path& folder, const std::string& prefix,
                       std::string_view whose, std::string_view name, const Picture& picture) {
  std::string file = fmt::format("{}.{}.{}.png", prefix, whose, name);
  std::ranges::replace(file, '/', '-');
  return write_output(folder / file, encode_png(picture));
}

ExitStatus write_step_images(const std::filesystem::path& folder, const std::string& prefix,
                             const Verification& verification) {
  ExitStatus status = ExitStatus::success;
  for (const StepVerdict& step : verification.steps) {
    for (const Difference& difference : step.differences.outputs) {
      if (!difference.picture.rgba.empty()) {
        status = std::max(
            status, write_image(folder, prefix, step.name, difference.name, difference.picture));
      }
    }
  }
  return status;
}

// Both sides of each picture that is not the same in every pixel.
ExitStatus write_browser_images(const std::filesystem::path& folder, const std::string& prefix,
                                const replay::BrowserComparison& comparison) {
  ExitStatus status = ExitStatus::success;
  for (const replay::ComparedResource& resource : comparison.resources) {
    if (resource.agreement.differing_texels == 0) {
      continue;
    }
    for (const auto& [side, picture] : resource.pictures()) {
      status = std::max(status, write_image(folder, prefix, side, resource.name, picture));
    }
  }
  return status;
}

}  // namespace

ExitStatus write_images(const std::filesystem::path& folder, const std::string& prefix,
                        const VerifyReport& report) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(folder, reported_by_the_write);
  ExitStatus status =
      report.browser ? write_browser_images(folder, prefix, *report.browser) : ExitStatus::success;
  for (const CallVerification& call : report.calls) {
    const std::string own =
        call.label.empty() ? prefix : fmt::format("{}.call{}", prefix, call.index);
    status = std::max(status, write_step_images(folder, own, call.verification));
  }
  return status;
}

}  // namespace shadestep
