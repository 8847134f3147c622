#include "ui/platform/fonts.h"

#include <array>
#include <cmath>

#include "assets/assets.h"
#include "ui/platform/imgui_version.h"

namespace shadestep::ui {
namespace {

// Latin, Greek, Cyrillic, punctuation, arrows, mathematics, shapes and the replacement character.
constexpr std::array<ImWchar, 17> glyph_ranges{0x0020, 0x017F, 0x0370, 0x045F, 0x2010, 0x203A,
                                               0x2190, 0x2195, 0x2200, 0x2265, 0x25A0, 0x25CF,
                                               0x2713, 0x2717, 0xFFFD, 0xFFFD, 0};

// ASCII, and the signs that a graph has.
constexpr std::array<ImWchar, 13> zoom_ranges{0x0020, 0x007E, 0x00B1, 0x00B1, 0x00D7,
                                              0x00D7, 0x2026, 0x2026, 0x2212, 0x2212,
                                              0xFFFD, 0xFFFD, 0};

Font add_font(std::string_view path, float size, const ImWchar* ranges = glyph_ranges.data()) {
  const std::string_view bytes = asset(path);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  size = std::round(size);
  return {
      ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
          const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config, ranges),
      size};
}

}  // namespace

Fonts load_fonts(float scale) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  // Lines from the atlas would need a filtering sampler.
  atlas.Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoPowerOfTwoHeight;
  use_freetype(atlas);
  Fonts fonts{.text = add_font("fonts/Inter-Regular.otf", 16 * scale),
              .strong = add_font("fonts/Inter-SemiBold.otf", 16 * scale),
              .small = add_font("fonts/Inter-Regular.otf", 14 * scale),
              .heading = add_font("fonts/Inter-SemiBold.otf", 21 * scale),
              .code = add_font("fonts/JetBrainsMono-Regular.ttf", 17 * scale),
              .small_code = add_font("fonts/JetBrainsMono-Regular.ttf", 15 * scale)};
  // No text shrinks below 14 pixels, so the least faces come only with a larger scale.
  if (12 * scale >= 14) {
    fonts.small.smaller = std::make_shared<Font>(add_font("fonts/Inter-Regular.otf", 12 * scale));
    fonts.small_code.smaller =
        std::make_shared<Font>(add_font("fonts/JetBrainsMono-Regular.ttf", 13 * scale));
  }
  fonts.text.smaller = fonts.strong.smaller = std::make_shared<Font>(fonts.small);
  fonts.heading.smaller = std::make_shared<Font>(fonts.strong);
  fonts.code.smaller = std::make_shared<Font>(fonts.small_code);
  // Each is a pixel or more wider than the last.
  for (const float size : {9.0F, 11.0F, 13.0F, 15.0F, 17.0F, 20.0F, 22.0F, 28.0F}) {
    const Font code = size == 15   ? fonts.small_code
                      : size == 17 ? fonts.code
                                   : add_font("fonts/JetBrainsMono-Regular.ttf", size * scale,
                                              zoom_ranges.data());
    fonts.zoom.push_back(
        {code, add_font("fonts/Inter-SemiBold.otf", size * 0.94F * scale, zoom_ranges.data())});
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
  fonts.atlas =
      std::make_shared<Picture>(Picture{static_cast<uint32_t>(width),
                                        static_cast<uint32_t>(height),
                                        {pixels, pixels + ptrdiff_t{4} * width * height}});
  return fonts;
}

}  // namespace shadestep::ui
