// Textures in files that hold exact values, and images with several faces or layers.

#include <fmt/format.h>

#include <limits>

#include "renderer/data/npy.h"
#include "renderer/data/texture_file.h"
#include "renderer/image/image_file.h"
#include "renderer/image/texture_parts.h"
#include "renderer/scene/files.h"
#include "tests/renderer/scene/pipeline.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

std::string all_texels(const Texture& texture) {
  std::string text;
  for (uint32_t i = 0; i < texture.width * texture.height * texture.layers; ++i) {
    const Texel texel = texel_at(texture, i % texture.width, i / texture.width % texture.height,
                                 i / texture.width / texture.height);
    text += fmt::format("{} {} {} {}/", texel[0], texel[1], texel[2], texel[3]);
  }
  return text;
}

TEST_CASE("data: a saved texture reads back the same") {
  using Limits = std::numeric_limits<float>;
  const Blob floats = Blob::of(std::array{Limits::quiet_NaN(), Limits::infinity(),
                                          -Limits::infinity(), -0.0F, 1e-45F, 0.1F, 3e38F, -2.0F});
  const Blob words = Blob::of(std::array{0U, 1U, 16777217U, 4294967295U});
  for (const Texture& texture :
       {Texture{.format = TextureFormat::rgba32float, .width = 2, .texels = floats},
        Texture{.format = TextureFormat::r32float, .width = 2, .height = 4, .texels = floats},
        Texture{.format = TextureFormat::rg32float, .height = 2, .layers = 2, .texels = floats},
        Texture{.format = TextureFormat::rg32uint, .height = 2, .texels = words},
        Texture{.format = TextureFormat::r32sint, .width = 4, .texels = words}}) {
    for (const std::string path : {"a.npy", "a.csv", "a.exr"}) {
      CAPTURE(path);
      const Outcome<std::string> file = encode_texture(texture, path);
      if (path == "a.exr" && texture.format == TextureFormat::r32sint) {
        check_fails(file, FailureKind::usage, "cannot hold signed integers");
        continue;
      }
      const Texture again = value_of(decode_texture(value_of(file), path));
      CHECK(again.width == texture.width);
      CHECK(all_texels(again) == all_texels(texture));
    }
  }
}

TEST_CASE("data: a damaged EXR is refused") {
  const Texture texture{.format = TextureFormat::r32float, .width = 8, .height = 8};
  const std::string file = value_of(encode_texture(texture, "a.exr"));
  for (const size_t size : {size_t{3}, size_t{40}, file.size() - 5}) {
    check_fails(decode_texture(file.substr(0, size), "a.exr"), FailureKind::usage, "a.exr: ");
  }
}

Outcome<Texture> texture_for(std::string_view type, const TextureChoice& choice) {
  Scene scene = scene_of();
  scene.textures["t"] = choice;
  const Pipeline pipeline(fmt::format(R"(
    @group(0) @binding(0) var t: texture_{};
    @compute @workgroup_size(1) fn main() {{ _ = t; }})",
                                      type));
  const Outcome<Inputs> inputs = make_inputs(pipeline.plan, scene);
  return inputs ? Outcome<Texture>(inputs->textures[0].texture) : inputs.failure();
}

// Each letter is a texel's red.
TextureChoice lettered(uint32_t width, std::string_view letters) {
  std::vector<uint8_t> bytes;
  for (const char letter : letters) {
    bytes.insert(bytes.end(), {static_cast<uint8_t>(letter), 0, 0, 255});
  }
  return {.file = "a.png",
          .image = {.width = width,
                    .height = static_cast<uint32_t>(letters.size() / width),
                    .texels = Blob(bytes)}};
}

std::string letters_in(const Outcome<Texture>& texture) {
  const Blob texels = level_of(value_of(texture), 0).texels;
  std::string letters;
  for (size_t i = 0; i < texels.size(); i += 4) {
    letters += static_cast<char>(texels.data()[i]);
  }
  return letters;
}

TEST_CASE("data: faces, layers and slices come from a strip, a cross or tiles") {
  CHECK(letters_in(texture_for("cube<f32>", lettered(6, "XxYyZz"))) == "XxYyZz");
  CHECK(letters_in(texture_for("cube_array<f32>", lettered(1, "XxYyZz123456"))) == "XxYyZz123456");
  CHECK(letters_in(texture_for("cube<f32>", lettered(4, ".Y..xZXz.y.."))) == "XxYyZz");
  CHECK(letters_in(texture_for("cube<f32>",
                               lettered(6, "..YY....YY..xxZZXXxxZZXX..yy....yy....43....21.."))) ==
        "XXXXxxxxYYYYyyyyZZZZ1234");
  CHECK(value_of(texture_for("cube<f32>", lettered(4, ".Y.axZXz.y.."))).width == 3);
  CHECK(letters_in(texture_for("3d<f32>", lettered(4, "abefcdgh"))) == "abcdefgh");

  TextureChoice sheet = lettered(4, "abcdefgh");
  sheet.tiles = {2, 2};
  CHECK(value_of(texture_for("2d_array<f32>", sheet)).layers == 4);
  CHECK(letters_in(texture_for("2d_array<f32>", sheet)) == "abcdefgh");
  check_fails(texture_for("cube<f32>", sheet), FailureKind::usage, "6 square faces");
  check_fails(texture_for("2d<f32>", sheet), FailureKind::usage, "has no layers");
  sheet.tiles = {3, 1};
  check_fails(texture_for("3d<f32>", sheet), FailureKind::usage, "does not divide into 3 x 1");
}

TEST_CASE("data: layers come from several files, or from one array") {
  const Scratch folder;
  const auto image = [&](char letter, uint32_t width = 1) {
    return folder.write(
        fmt::format("{}.png", letter),
        encode_png(
            {width, 1, std::vector<uint8_t>(size_t{4} * width, static_cast<uint8_t>(letter))}));
  };
  CHECK(letters_in(texture_for("3d<f32>",
                               value_of(load_texture_layers({image('b'), image('a')})))) == "ba");
  check_fails(load_texture_layers({image('a'), image('c', 2)}), FailureKind::usage,
              "c.png is 2 x 1");

  const std::string npy =
      encode_npy("'<i2'", std::array<size_t, 4>{2, 1, 1, 1}, "\x07\x01\xFF\xFF");
  const TextureChoice numbers = value_of(load_texture(folder.write("a.npy", npy)));
  for (const char* type : {"2d_array<i32>", "2d_array<f32>"}) {
    CHECK(all_texels(value_of(texture_for(type, numbers))) == "263 0 0 1/-1 0 0 1/");
  }
}

}  // namespace
}  // namespace shadestep::test
