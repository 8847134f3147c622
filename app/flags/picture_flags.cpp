#include "app/flags/picture_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "app/flags/arguments.h"
#include "renderer/image/texture_parts.h"

namespace shadestep {
namespace {

PictureView read_view(const Arguments& arguments, const Texture& texture) {
  PictureView view = default_view(texture);
  if (const std::optional<std::string> letters = arguments.value("--channels")) {
    if (letters->empty() || letters->find_first_not_of("rgba") != std::string::npos) {
      throw wrong_value("--channels", "some of the letters rgba", *letters);
    }
    std::ranges::transform(std::string_view("rgba"), view.channels.begin(),
                           [&](char letter) { return letters->find(letter) != std::string::npos; });
  }
  if (const std::optional<std::string> text = arguments.value("--layer")) {
    const uint32_t planes = texture.depth * texture.layers;
    view.plane = number_in<uint32_t>(*text).value_or(planes);
    if (view.plane >= planes) {
      throw wrong_value("--layer", fmt::format("a number from 0 to {}", planes - 1), *text);
    }
  }
  if (const std::optional<std::string> text = arguments.value("--range")) {
    if (*text == "fit") {
      return fit_range(texture, view);
    }
    const std::vector<double> range = numbers_in<double>(*text);
    if (range.size() != 2 || !std::isnormal(range[1] - range[0])) {
      throw wrong_value("--range", "two different numbers, or fit", *text);
    }
    view.low = range[0];
    view.high = range[1];
  }
  return view;
}

}  // namespace

std::vector<Flag> picture_flags() {
  return {{"--show", "OUTPUT", "Which colour output or texture to look at, or depth"},
          {"--channels", "rgba", "Which channels to save (default rgb); one alone is grey"},
          {"--range", "LOW,HIGH|fit", "The values that are saved as black and as white"},
          {"--layer", "N", "Which layer or slice of a storage texture to look at"},
          {"--pixel", "X,Y", "Print a pixel's exact value", true}};
}

ShownOutput read_shown_output(const Arguments& arguments, const RunReport& run) {
  if (run.outputs.empty()) {
    throw Failure(FailureKind::usage,
                  "there is no picture, as nothing writes a texture; use --dump for a buffer");
  }
  const std::string name = arguments.value("--show").value_or(run.outputs.front().name);
  const auto output = std::ranges::find(run.outputs, name, &Output::name);
  if (output == run.outputs.end()) {
    std::vector<std::string> names;
    std::ranges::transform(run.outputs, std::back_inserter(names), &Output::name);
    throw wrong_value("--show", fmt::format("one of {}", fmt::join(names, ", ")), name);
  }
  return {&*output, read_view(arguments, output->texture)};
}

std::vector<PixelValue> read_pixels(const Arguments& arguments, const RunReport& run) {
  std::vector<PixelValue> pixels;
  for (const std::string& text : arguments.values("--pixel")) {
    const ShownOutput shown = read_shown_output(arguments, run);
    const Texture& texture = shown.output->texture;
    const std::vector<uint32_t> at = numbers_in<uint32_t>(text);
    if (at.size() != 2 || at[0] >= texture.width || at[1] >= texture.height) {
      throw wrong_value("--pixel", fmt::format("X,Y within {} x {}", texture.width, texture.height),
                        text);
    }
    pixels.push_back({at[0], at[1], texel_text(texture, at[0], at[1], shown.view.plane)});
  }
  return pixels;
}

}  // namespace shadestep
