// Scenes with calls: read, changed through one call's scene, and saved.

#include <functional>
#include <random>

#include "renderer/scene/frame_edits.h"
#include "renderer/scene/outside_files.h"
#include "renderer/scene/scene_file.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

constexpr char blur_frame[] = R"(# A blur
version = 2
size = [64, 64]

[values]
params.radius = 2  # Pixels

# The scenery
[[calls]]
label = "scenery"
file = "scenery.wgsl"
colors = [{ name = "a", clear_value = [1, 0, 0] }, "normal"]  # Two targets
draw.cull = "back"
# off = true

# Sideways
[[calls]]
entry = "blur"
bind.source = { name = 'a' }
bind.result = "b"

[calls.values]
params.axis = [1, 0]  # X

# Down
[[calls]]
entry = "blur"
bind = { source = "b", result = "a" }
values.params.axis = [0, 1]

[clock]
time = 3  # Late
)";

Scene frame_from(const std::string& toml) {
  return value_of(parse_scene(toml, "fx/blur.scene.toml", SceneFiles::skip));
}

const std::vector<CallChoice>& calls_in(const Scene& scene) { return *scene.frame->calls; }

using FrameChange = std::function<Scene(Scene)>;

// The text of the file after the change is saved into it.
std::string frame_saved_over(const std::string& text, const FrameChange& change) {
  const Scratch folder;
  const std::string path = folder.write("blur.scene.toml", text);
  const Scene scene = change(value_of(load_scene(path, SceneFiles::skip)));
  const std::optional<Failure> failure = save_scene(scene, path);
  INFO(text, (failure ? failure->message() : ""));
  REQUIRE_FALSE(failure.has_value());
  CHECK(scene_text(value_of(load_scene(path, SceneFiles::skip)), path) == scene_text(scene, path));
  return read_file(path);
}

std::string with_text_replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_CASE("a frame opens on its last call, with the frame's choices under the call's") {
  const Scene scene = frame_from(blur_frame);
  CHECK(scene.call == 2);
  CHECK(shader_file_of(scene) == "fx/blur.wgsl");
  CHECK(scene.values == ByName<Numbers>{{"params.axis", {0, 1}}, {"params.radius", {2}}});
  CHECK(scene.size == std::array{64U, 64U});
  CHECK(scene.draw.cull == CullMode::none);

  const CallChoice& first = calls_in(scene)[0];
  CHECK(first.file == "fx/scenery.wgsl");
  CHECK(first.place.text == "fx/blur.scene.toml:9");
  REQUIRE(first.colors.value().size() == 2);
  CHECK(first.colors.value()[0].clear == Texel{1, 0, 0, 1});
  CHECK(first.colors.value()[1].resource == "normal");
  CHECK(scene_of_call(*scene.frame, 0).draw.cull == CullMode::back);
  CHECK(frame_from("version = 2\n[[calls]]\n[[calls]]\noff = true\n[[calls]]\nclear = 'a'").call ==
        0);
  CHECK(shader_file_of(value_of(parse_scene(blur_frame, "b.toml", SceneFiles::skip, "a.wgsl"))) ==
        "a.wgsl");
}

TEST_CASE("every key of a frame is written as it was read") {
  const std::string text = R"(version = 2
picture = "a"
each_frame = true

[buffers]
counts = { size = 16 }

[textures]
a = { size = [8, 8], format = "rgba16float", dimension = "3d", depth = 2, levels = 2 }
z = { format = "depth24plus-stencil8", layers = 3, samples = 4 }

[[calls]]
label = "all"
file = "other.wgsl"
size = [512, 512]
indices = { name = "i", offset = 4 }
index_format = "uint16"
attributes.at = "particles[].position"
attributes.tint = { from = "m", offset = 12, stride = 16, format = "unorm8x4" }
camera = {}
draw = { depth_write = false, unclipped_depth = true, bias = { constant = -2, slope = 1.5 }, stencil = { comparison = "equal", back = { pass = "increment-wrap" }, reference = 1 }, viewport = { x = 0.5, width = 4, height = 4 }, scissor = { width = 2, height = 2 }, blend_factors = { color = { source = "constant", operation = "reverse-subtract" } }, blend_constant = [1, 0, 0, 1], write_mask = "ga", sample_mask = 5 }
bind.t = { name = "z", level = 1, levels = 1, layer = 2, layers = 1, dimension = "2d", aspect = "depth-only" }
indirect = "counts"
colors = ["", { name = "m", load = true, store = false, resolve = "a" }]
depth = ""
repeat = 3
swap = [["a", "b"], ["c", "d"]]

[[calls]]
copy = { name = "x", size = 8 }
to = "y"
swap = ["a", "b"]
once = true

[[calls]]
clear = { name = "z", clear_value = [1, 7, 0, 1] }
off = true

[[calls]]
colors = []
)";
  CHECK(scene_text(frame_from(text), "fx/blur.scene.toml") == text);
}

TEST_CASE("a lone shader's scene is of version 1 until it uses a later key") {
  Scene scene;
  scene.draw.cull = CullMode::back;
  scene.textures["t"].size = {4, 4};
  CHECK(scene_text(scene).starts_with("version = 1\n"));
  scene.textures["t"].levels = 1;
  CHECK(scene_text(scene).starts_with("version = 2\n"));
}

TEST_CASE("a mistake in a frame is refused with its line") {
  for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"[[calls]]\ncolours = 'a'", "toml:3:11: unknown key 'colours'; did you mean 'colors'?"},
           {"[[call]]", "toml:2:1: unknown key 'call'; did you mean 'calls'?"},
           {"[calls]", "toml:2:1: each call must stand under a line `[[calls]]`"},
           {"calls = [{ entry = 'a' }]", "each call must stand under"},
           {"calls = []", "each call must stand under"},
           {"textures.a.format = 'depth32flaot'", "did you mean 'depth32float'?"},
           {"entry = 'a'\n[[calls]]", "toml:2:9: 'entry' is one call's"},
           {"[[calls]]\neach_frame = true", "toml:3:14: 'each_frame' is the whole frame's"},
           {"[[calls]]\npicture = 'a'", "toml:3:11: 'picture' is the whole frame's"},
           {"feeds.a = 'b'\n[[calls]]", "'feeds' is for a lone shader"},
           {"picture = 'a'", "'picture' is for a scene with [[calls]]"},
           {"[[calls]]\nstages.compute = 'a'", "toml:3:18: 'compute' is a call of its own"},
           {"[[calls]]\n[[calls]]\ncopy = 'a'", "toml:3: a copy needs both"},
           {"[[calls]]\nclear = 'a'\nentry = 'b'", "toml:4:9: 'entry' is for a call that runs"},
           {"[[calls]]\nclear = 'a'", "a frame needs a call that runs a shader"},
           {"[[calls]]\nbind.a = 3", "'a' must be a name in quotes, or a table"},
           {"[[calls]]\nbind.a = { offset = 4 }", "toml:2: a buffer or texture is given with no"},
           {"[[calls]]\nswap = ['a']", "'swap' must be a list of 2"},
           {"[[calls]]\nswap = ['a', 'a']", "toml:2: 'swap' names 'a' twice"},
           {"[[calls]]\nrepeat = 0", "'repeat' is 0, but must be from 1 to 16384"},
           {"[[calls]]\nrepeat = 9000\n[[calls]]\nrepeat = 9000", "toml:4: with this call"},
           {"[[calls]]\n\n[[calls]]\nsize = [0, 1]", "toml:4: the picture's width is 0"},
           {"draw.write_mask = 'xyz'", "'write_mask' must be channels"},
           {"buffers.a.size = 999999999999", "the size of buffer 'a' is 999999999999"},
           {"textures.a = { size = [8192, 8192], layers = 9 }", "'a' would take 2304 MiB"}}) {
    INFO(text);
    check_fails(parse_scene(std::string("version = 2\n") + text, "a.toml"), FailureKind::usage,
                words);
  }
  std::string calls = "version = 2\n";
  std::string buffers = calls;
  for (int i = 0; i < 1025; ++i) {
    calls += "[[calls]]\n";
    buffers += "buffers.b" + std::to_string(i) + ".size = 4000000\n";
  }
  check_fails(parse_scene(calls, "a.toml"), FailureKind::usage, "1026:1: there are 1025 calls");
  check_fails(parse_scene(buffers, "a.toml"), FailureKind::usage, "the limit is 2048 MiB");
}

TEST_CASE("a change to a call's scene goes to the call or to the whole frame") {
  Scene twin = frame_from(blur_frame);
  twin.clock.time = 4;
  twin.camera.yaw = 1;
  CHECK(frame_of(twin).calls.get() == twin.frame->calls.get());
  CHECK(frame_of(twin).shared.camera.yaw == 1);
  twin.values["params.radius"] = {5};
  twin = folded(twin);
  CHECK(calls_in(twin)[2].scene.values.at("params.radius") == Numbers{5});
  CHECK(scene_of_call(twin.frame, 1).values.at("params.radius") == Numbers{2});
  twin.values.erase("params.radius");
  CHECK(folded(twin).values.at("params.radius") == Numbers{2});

  Scene single = scene_of_call(twin.frame, 0);
  single.values["light"] = {1};
  single.mesh.shape = MeshShape::cube;
  single.buffers["0:1"].elements = 3;
  single.draw.cull = CullMode::front;
  const Scene other = scene_of_call(frame_of(single), 1);
  CHECK(other.values.contains("light"));
  CHECK(other.mesh.shape == MeshShape::cube);
  CHECK(other.buffers.empty());
  CHECK(other.draw.cull == CullMode::none);
}

TEST_CASE("the files of every call are loaded once, and count as the scene's") {
  const Scratch folder;
  const std::string data = folder.write("data.bin", "abcd");
  const std::string path = folder.write("a.scene.toml", R"(version = 2
[[calls]]
buffers.a.file = "data.bin"
include = "library"
[[calls]]
file = "../b.wgsl"
buffers.b.file = "data.bin"
)");
  const Scene scene = value_of(load_scene(path));
  CHECK(scene.buffers.at("b").bytes.size() == 4);
  CHECK(scene.buffers.at("b").bytes.data() ==
        calls_in(scene)[0].scene.buffers.at("a").bytes.data());
  CHECK(files_named_by(scene) ==
        std::vector{data, folder.path("a.wgsl"), data, folder.path("../b.wgsl")});
  folder.write("a.wgsl", "");
  CHECK(outside_files(path, "", scene) == std::vector{folder.path("../b.wgsl")});
}

TEST_CASE("saving a frame changes only what changed, and comments move with their call") {
  const FrameChange change = [](Scene scene) {
    scene.values["params.axis"] = {0, 2};
    scene = wire_variable(scene, 1, "source", Wire{"c"});
    scene = wire_variable(scene, 2, "source", Wire{"b", 256});
    scene = wire_color(scene, 0, 1, std::nullopt);
    scene = move_call(scene, 0, 2);
    return add_call(scene, 1, {.clear = TargetWire{{"c"}}});
  };
  const std::string expected = R"(# A blur
version = 2
size = [64, 64]

[values]
params.radius = 2  # Pixels

# Sideways
[[calls]]
entry = "blur"
bind.result = "b"
bind.source = "c"

[calls.values]
params.axis = [1, 0]  # X

[[calls]]
clear = "c"

# Down
[[calls]]
entry = "blur"
bind = { source = { name = "b", offset = 256 }, result = "a" }
values.params.axis = [0, 2]

# The scenery
[[calls]]
label = "scenery"
file = "scenery.wgsl"
colors = { name = "a", clear_value = [1, 0, 0, 1] }  # Two targets
draw.cull = "back"
# off = true

[clock]
time = 3  # Late
)";
  const auto from_windows = [](const std::string& text) {
    return "\xEF\xBB\xBF" + with_text_replaced(text, "\n", "\r\n");
  };
  CHECK(frame_saved_over(blur_frame, [](const Scene& scene) { return scene; }) == blur_frame);
  CHECK(frame_saved_over(blur_frame, change) == expected);
  CHECK(frame_saved_over(from_windows(blur_frame), change) == from_windows(expected));
  CHECK(frame_saved_over("version = 2\n\n[[calls]]\nentry = 'a'\n\n[[calls]]\nentry = 'b'",
                         [](const Scene& scene) { return value_of(remove_call(scene, 0)); }) ==
        "version = 2\n\n[[calls]]\nentry = 'b'\n");
}

TEST_CASE("saving a frame keeps every comment through any series of edits") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](const Scene& scene) {
      return static_cast<uint32_t>(random() % calls_in(scene).size());
    };
    const auto any_wire = [&] {
      const std::optional<TargetWire> wires[] = {
          {}, TargetWire{{"a"}}, TargetWire{{"c"}}, TargetWire{{"c", 4}}, TargetWire{{"a", 0, 8}}};
      return wires[random() % std::size(wires)];
    };
    const std::vector<FrameChange> changes{
        [&](const Scene& s) { return move_call(s, any(s), any(s)); },
        [&](const Scene& s) { return add_call(s, any(s), calls_in(s)[any(s)]); },
        [&](const Scene& s) { return calls_in(s).size() > 1 ? *remove_call(s, any(s)) : s; },
        [&](const Scene& s) { return switch_call(s, any(s), random() % 2 == 0); },
        [&](const Scene& s) { return wire_variable(s, any(s), "source", any_wire()); },
        [&](const Scene& s) {
          return wire_color(s, any(s), random() % 2 == 0 ? 0 : 1, any_wire());
        },
        [&](const Scene& s) { return wire_depth(s, any(s), any_wire()); },
        [&](const Scene& s) { return add_swap(s, any(s), "a", random() % 2 == 0 ? "b" : "c"); },
        [&](const Scene& s) { return present(s, random() % 2 == 0 ? "a" : ""); },
        [&](const Scene& s) {
          Scene one = scene_of_call(s.frame, any(s));
          one.values = {{"params.axis", {3}}};
          one.draw = {.bias = {1}};
          one.mesh = {MeshShape::cube};
          return one;
        }};
    std::string text = blur_frame;
    for (int round = 0; round < 4; ++round) {
      text = frame_saved_over(text, [&](const Scene& scene) {
        return changes[random() % changes.size()](changes[random() % changes.size()](scene));
      });
    }
    for (const char* comment : {"# A blur", "# Pixels", "# The scenery", "# Two targets",
                                "# off = true", "# Sideways", "# X", "# Down", "# Late"}) {
      CHECK(text.find(comment) != std::string::npos);
    }
  }
}

TEST_CASE("saving a frame keeps the calls that another program has added or changed") {
  const Scratch folder;
  const std::string path = folder.write("blur.scene.toml", blur_frame);
  const Scene before = value_of(load_scene(path));
  const std::string theirs =
      with_text_replaced(blur_frame, "# Down\n[[calls]]\n",
                         "[[calls]]\nclear = 'b'\n\n# Down\n[[calls]]\nrepeat = 2\n");
  folder.write("blur.scene.toml", theirs);
  REQUIRE_FALSE(save_scene_changes(before, switch_call(before, 2, false), path));
  CHECK(read_file(path) == with_text_replaced(theirs, "[0, 1]\n", "[0, 1]\noff = true\n"));
}

TEST_CASE("a lone shader's scene becomes a frame, with its feeds as wires and a swap") {
  const std::string text = frame_saved_over(
      "version = 1\nentry = 'fs'\ndispatch = [4, 1, 1]\neach_frame = true  # It lasts\n"
      "feeds.old = 'new'\ndraw.blend = 'alpha'\nvalues.speed = 2\n",
      [](const Scene& lone) {
        return as_frame(lone, {"/flock.wgsl",
                               "step",
                               "fs",
                               {{"old", "new", true, false, false},
                                {"shown", "new", false, true, false},
                                {"centre", "new[].position", false, true, true}}});
      });
  CHECK(text.starts_with(
      "version = 2\neach_frame = true  # It lasts\nvalues.speed = 2\n\n[[calls]]"));
  const Scene scene = frame_from(text);
  REQUIRE(calls_in(scene).size() == 2);
  CHECK(calls_in(scene)[0].scene.dispatch == std::array{4U, 1U, 1U});
  CHECK(calls_in(scene)[1].swap == std::vector<std::array<std::string, 2>>{{"old", "new"}});
  CHECK(calls_in(scene)[1].bind == ByName<Wire>{{"shown", {"new"}}});
  CHECK(scene.attributes.at("centre").from == "new[].position");
  CHECK(scene.draw.blend == BlendMode::alpha);
}

TEST_CASE("the selection follows its call through edits") {
  const Scene middle = scene_of_call(frame_from(blur_frame).frame, 1);
  CHECK(move_call(middle, 1, 2).call == 2);
  CHECK(move_call(middle, 0, 2).call == 0);
  CHECK(move_call(middle, 2, 1).call == 2);
  CHECK(add_call(middle, 1, {.clear = TargetWire{{"a"}}}).call == 2);
  CHECK(add_call(middle, 3, {.file = "new.wgsl"}).call == 3);
  CHECK(value_of(remove_call(middle, 0)).call == 0);
  const Scene two = value_of(remove_call(middle, 1));
  CHECK(two.values.at("params.axis") == Numbers{0, 1});
  const Scene one = value_of(remove_call(two, 1));
  CHECK(shader_file_of(one) == "fx/scenery.wgsl");
  check_fails(remove_call(one, 0), FailureKind::usage, "needs a call that runs a shader");
}

}  // namespace
}  // namespace shadestep::test
