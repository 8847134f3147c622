#include "ui/preview/readouts.h"

#include <fmt/format.h>

#include "renderer/verify/compare.h"

namespace shadestep::ui {

std::string delta_text(const Delta& delta, const Step* base) {
  if (base != nullptr && delta.has_output) {
    return delta.changed() ? fmt::format("Differs from `{}` in {}", base->name,
                                         amount_text(delta.pixels, delta.bytes))
                           : fmt::format("The same output as `{}`", base->name);
  }
  if (!delta.changed()) {
    return delta.has_output ? "The same output as the step before"
                            : "Neither step drew or changed anything";
  }
  return amount_text(delta.pixels, delta.bytes) +
         (delta.pixels == 0 ? " changed in the buffers" : " changed");
}

std::string shape_text(const Texture& texture) {
  return fmt::format(
      "{} × {}{}{}{}, {}", texture.width, texture.height,
      texture.depth > 1 ? fmt::format(" × {}", texture.depth) : "",
      texture.layers > 1 ? ", " + counted(texture.layers, "layer") : "",
      texture.samples > 1 ? ", " + counted(texture.samples, "sample") : "",
      texture.format == TextureFormat::depth32float ? "depth" : spelling(texture.format));
}

std::string pixel_text(const Rendered& rendered, uint32_t x, uint32_t y) {
  const auto value = [&](const StepImage& step_image) {
    return step_image.output != nullptr
               ? texel_text(step_image.output->texture, x, y, rendered.view.plane)
               : "";
  };
  const std::string now = value(rendered.after);
  const std::string was = value(rendered.before);
  return fmt::format("pixel {}, {} = {}{}", x, y, now,
                     was.empty() || was == now ? "" : "   before: " + was);
}

}  // namespace shadestep::ui
