// Reads the flags that choose inputs into a scene.

#include "app/flags/scene_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/flags/arguments.h"
#include "app/flags/frame_flags.h"
#include "app/flags/overwriting.h"
#include "app/flags/shader_flags.h"
#include "compiler/system/files.h"
#include "renderer/scene/files.h"

namespace shadestep {
namespace {

// One use of a flag. A value of the wrong form throws a Failure that shows the right one.
struct Given {
  const Flag& flag;
  std::string_view text;

  [[noreturn]] void refuse() const { throw wrong_value(flag.name, flag.value, text); }

  template <typename Number>
  std::vector<Number> numbers(std::string_view list, std::string_view separators = ",") const {
    std::vector<Number> all = numbers_in<Number>(list, separators);
    if (all.empty()) {
      refuse();
    }
    return all;
  }

  // At least `least` counts, in place of the first of `usual`.
  template <size_t most>
  std::array<uint32_t, most> counts(size_t least, std::array<uint32_t, most> usual) const {
    const std::vector<uint32_t> list = numbers<uint32_t>(text, ",xX");
    const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (list.size() < least || list.size() > most || is_hexadecimal) {
      refuse();
    }
    std::ranges::copy(list, usual.begin());
    return usual;
  }

  double number() const {
    const Numbers list = numbers<double>(text);
    if (list.size() != 1 || !std::isfinite(list[0])) {
      refuse();
    }
    return list[0];
  }

  std::pair<std::string, std::string> key_and_value() const {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
      refuse();
    }
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
  }
};

struct SceneFlag {
  Flag flag;
  void (*apply)(const Given&, Scene&);
};

constexpr SceneFlag flags_that_choose[] = {
    {{"--set", "PATH=NUMBER,...", "One input by name, such as params.tint=1,0,0,1", true},
     [](const Given& given, Scene& scene) {
       const auto [path, value] = given.key_and_value();
       std::erase_if(scene.values, [&whole = path](const auto& part) {
         return part.first.starts_with(whole + ".") || part.first.starts_with(whole + "[");
       });
       scene.values[path] = given.numbers<double>(value);
     }},
    {{"--buffer", "G:B=FILE", "Raw bytes or a text of numbers, for a buffer or an attribute's name",
      true},
     [](const Given& given, Scene& scene) {
       const auto [key, file] = given.key_and_value();
       scene.buffers[key] = needed(load_buffer(file));
     }},
    {{"--texture", "G:B=IMAGE", "An image for a texture, by group and binding or by name", true},
     [](const Given& given, Scene& scene) {
       const auto [key, file] = given.key_and_value();
       TextureChoice& choice = scene.textures[key];
       const bool srgb = choice.srgb;
       choice = needed(load_texture(file));
       choice.srgb = srgb;
     }},
    {{"--mesh", "MESH", "screen, quad, cube, sphere or an OBJ file"},
     [](const Given& given, Scene& scene) {
       const std::optional<MeshShape> shape = from_spelling<MeshShape>(given.text);
       scene.mesh = shape ? MeshChoice{shape} : needed(load_mesh(std::string(given.text)));
     }},
    {{"--size", "WxH", "The picture's size (default 512x512)"},
     [](const Given& given, Scene& scene) { scene.size = given.counts<2>(2, {}); }},
    {{"--dispatch", "X,Y,Z", "The number of workgroups"},
     [](const Given& given, Scene& scene) { scene.dispatch = given.counts<3>(1, {1, 1, 1}); }},
    {{"--draw", "VERTICES[,INSTANCES[,FIRST_VERTEX[,FIRST_INSTANCE]]]", "The draw call"},
     [](const Given& given, Scene& scene) {
       const auto counts = given.counts<4>(1, {0, 1, 0, 0});
       scene.draw.call = {counts[0], counts[1], counts[2], counts[3]};
     }},
    {{"--time", "SECONDS", "The moment that live inputs show (default 1)"},
     [](const Given& given, Scene& scene) { scene.clock.time = given.number(); }},
    {{"--loop-budget", "N", "The loop iterations that one invocation may take"},
     [](const Given& given, Scene& scene) { scene.loop_budget = given.counts<1>(1, {})[0]; }},
    {{"--vertex-file", "FILE", "Take the vertex stage from this file"},
     [](const Given& given, Scene& scene) { scene.partners.vertex_file = given.text; }},
    {{"--fragment-file", "FILE", "Take the fragment stage from this file"},
     [](const Given& given, Scene& scene) { scene.partners.fragment_file = given.text; }},
};

void apply_project_flags(const Arguments& arguments, Scene& scene) {
  if (arguments.has("--prepend")) {
    scene.prepend = arguments.values("--prepend");
  }
  for (const std::string& text : arguments.values("--define")) {
    const size_t equals = std::min(text.find('='), text.size());
    if (equals == 0) {
      throw wrong_value("--define", "NAME or NAME=VALUE", text);
    }
    scene.definitions[text.substr(0, equals)] = text.substr(std::min(equals + 1, text.size()));
  }
  for (const std::string& name : arguments.values("--undefine")) {
    if (name.empty() || name.find('=') != std::string::npos) {
      throw wrong_value("--undefine", "a name", name);
    }
    scene.definitions[name].reset();
  }
  const std::vector<std::string> folders = arguments.values("--include");
  std::erase_if(scene.include, [&](const std::string& saved) {
    return std::ranges::any_of(folders,
                               [&](const std::string& each) { return is_same_file(each, saved); });
  });
  scene.include.insert(scene.include.begin(), folders.begin(), folders.end());
  if (arguments.has("--dialect")) {
    scene.dialect =
        static_cast<Dialect>(needed(read_choice(arguments, "--dialect", spellings(Dialect{}))));
  }
  scene.string = arguments.value("--string").value_or(scene.string);
}

constexpr Flag timeout_flag{"--timeout", "SECONDS", "The most that one run may take (default 10)"};

}  // namespace

Flag scene_flag() { return {"--scene", "FILE", "Use this scene, not the one beside the shader"}; }

std::vector<Flag> scene_flags() {
  std::vector<Flag> flags{scene_flag(), call_flag(), frames_flag()};
  std::ranges::transform(flags_that_choose, std::back_inserter(flags), &SceneFlag::flag);
  return flags;
}

std::vector<Flag> device_flags() {
  return {{"--device", "NAME|INDEX", "Where to run; `shadestep devices` lists them"}, timeout_flag};
}

Outcome<Scene> read_scene(const Arguments& arguments, const std::string& file, SceneFiles files,
                          const Scene& without_file) try {
  const std::optional<std::string> path = arguments.value("--scene");
  return apply_scene_flags(arguments, file,
                           path           ? needed(load_scene(*path, files, file))
                           : file.empty() ? without_file
                                          : needed(load_scene_beside(file, files)));
} catch (const Failure& failure) {
  return failure;
}

Outcome<Scene> apply_scene_flags(const Arguments& arguments, const std::string& file,
                                 Scene scene) try {
  for (const auto& [flag, apply] : flags_that_choose) {
    for (const std::string& text : arguments.values(flag.name)) {
      apply({flag, text}, scene);
    }
  }
  scene.entry = arguments.value("--entry").value_or(scene.entry);
  if (arguments.has("--target")) {
    scene.target = needed(read_lowering_options(arguments)).target;
  }
  apply_project_flags(arguments, scene);
  needed(check_scene(scene));
  needed(check_no_overwriting(arguments, file, scene));
  return scene;
} catch (const Failure& failure) {
  return failure;
}

Outcome<Machine> read_machine(const Arguments& arguments) try {
  const DiscardMode discard = needed(read_discard_mode(arguments));
  const std::optional<std::string> text = arguments.value(timeout_flag.name);
  const double seconds = text ? Given{timeout_flag, *text}.number() : default_timeout_seconds;
  if (seconds <= 0) {
    return Failure(FailureKind::usage,
                   fmt::format("--timeout must be more than 0, not {}", seconds));
  }
  return Machine{{.device = arguments.value("--device").value_or("")}, discard, seconds};
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep
