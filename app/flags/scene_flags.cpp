// Reads the flags that choose inputs into a scene.

#include "app/flags/scene_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "app/flags/arguments.h"
#include "app/flags/frame_flags.h"
#include "app/flags/overwriting.h"
#include "app/flags/shader_flags.h"
#include "compiler/system/files.h"
#include "renderer/project/function_caller.h"
#include "renderer/scene/files.h"
#include "renderer/scene/value_paths.h"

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

  template <typename Enum>
  Enum named(std::string_view name) const {
    if (const std::optional<Enum> value = from_spelling<Enum>(name)) {
      return *value;
    }
    throw wrong_value(
        flag.name, fmt::format("one of the formats {}", fmt::join(spellings(Enum{}), ", ")), name);
  }

  std::pair<std::string, std::string> key_and_value() const {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
      refuse();
    }
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
  }
};

// The parts between commas, unless the whole is the name of a file.
std::vector<std::string> file_and_rest(std::string_view text) {
  std::error_code absent;
  const bool is_whole = std::filesystem::exists(text, absent);
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    letter == ',' && !is_whole ? parts.push_back("") : parts.back().push_back(letter);
  }
  return parts;
}

// Its name among the scene's buffers, which no variable can have.
std::string add_buffer_file(const std::string& path, Scene& scene) {
  std::string name = "file " + std::filesystem::path(path).stem().string();
  std::ranges::replace_if(name, [](char letter) { return letter == '.' || letter == '['; }, '_');
  while (scene.buffers.contains(name) && scene.buffers[name].file != path) {
    name += '_';
  }
  scene.buffers[name] = needed(load_buffer(path));
  return name;
}

struct SceneFlag {
  Flag flag;
  void (*apply)(const Given&, Scene&);
};

void set_value(const std::string& path, Numbers numbers, Scene& scene) {
  erase_path(scene.values, path);
  scene.values[path] = std::move(numbers);
}

constexpr SceneFlag flags_that_choose[] = {
    {{"--function", "NAME", "Call this function, in place of an entry point"},
     [](const Given& given, Scene& scene) {
       scene = scene_calling(scene, std::string(given.text));
     }},
    {{"--argument", "NAME=NUMBER,...", "One of its arguments, or a member, as in light.color=1,0,0",
      true},
     [](const Given& given, Scene& scene) {
       if (scene.function.empty()) {
         throw Failure(FailureKind::usage, "--argument needs --function");
       }
       const auto [name, value] = given.key_and_value();
       set_value(argument_path(name),
                 given.numbers<double>(value == "true"    ? "1"
                                       : value == "false" ? "0"
                                                          : value),
                 scene);
     }},
    {{"--set", "PATH=NUMBER,...", "One input by name, such as params.tint=1,0,0,1", true},
     [](const Given& given, Scene& scene) {
       const auto [path, value] = given.key_and_value();
       set_value(path, given.numbers<double>(value), scene);
     }},
    {{"--buffer", "G:B=FILE", "Raw bytes, CSV, JSON or NPY, for a buffer or an attribute's name",
      true},
     [](const Given& given, Scene& scene) {
       const auto [key, file] = given.key_and_value();
       scene.buffers[key] = needed(load_buffer(file));
     }},
    {{"--texture", "G:B=IMAGE,...",
      "An image for a texture, by binding or by name, or one for each face or layer", true},
     [](const Given& given, Scene& scene) {
       const auto [key, file] = given.key_and_value();
       TextureChoice& choice = scene.textures[key];
       const bool srgb = choice.srgb;
       const std::vector<std::string> files = file_and_rest(file);
       choice = needed(files.size() == 1 ? load_texture(file) : load_texture_layers(files));
       choice.srgb = srgb;
     }},
    {{"--tiles", "G:B=COLUMNSxROWS", "Cut a texture's image into faces, layers or slices", true},
     [](const Given& given, Scene& scene) {
       const auto [key, tiles] = given.key_and_value();
       scene.textures[key].tiles = Given{given.flag, tiles}.counts<2>(2, {});
     }},
    {{"--attribute", "NAME=FILE[,FORMAT[,OFFSET[,STRIDE]]]",
      "An attribute from a vertex buffer, such as color=a.bin,unorm8x4,12,16", true},
     [](const Given& given, Scene& scene) {
       const auto [key, value] = given.key_and_value();
       const std::vector<std::string> parts = file_and_rest(value);
       AttributeWire& wire = scene.attributes[key] = {.from = add_buffer_file(parts[0], scene)};
       if (parts.size() > 4) {
         given.refuse();
       }
       wire.format =
           parts.size() > 1 ? std::optional(given.named<VertexFormat>(parts[1])) : std::nullopt;
       wire.offset =
           parts.size() > 2 ? std::optional(given.numbers<uint64_t>(parts[2])[0]) : std::nullopt;
       wire.stride =
           parts.size() > 3 ? std::optional(given.numbers<uint32_t>(parts[3])[0]) : std::nullopt;
     }},
    {{"--indices", "FILE[,uint16]", "The draw's index buffer"},
     [](const Given& given, Scene& scene) {
       const std::vector<std::string> parts = file_and_rest(given.text);
       if (parts.size() > 2) {
         given.refuse();
       }
       scene.index_format =
           parts.size() > 1 ? given.named<IndexFormat>(parts[1]) : IndexFormat::uint32;
       scene.indices = Wire{add_buffer_file(parts[0], scene)};
     }},
    {{"--mesh", "MESH", "screen, quad, cube, sphere, or an OBJ, glTF or GLB file"},
     [](const Given& given, Scene& scene) {
       const std::optional<MeshShape> shape = from_spelling<MeshShape>(given.text);
       const bool own_units = scene.mesh.own_units;
       scene.mesh = shape ? MeshChoice{shape} : needed(load_mesh(std::string(given.text)));
       scene.mesh.own_units = own_units && !shape;
     }},
    {{"--own-units", "", "Neither centre nor scale the mesh's file"},
     [](const Given& /*given*/, Scene& scene) {
       if (scene.mesh.file.empty()) {
         throw Failure(FailureKind::usage, "--own-units needs a mesh from a file");
       }
       scene.mesh.own_units = true;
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

Flag gpu_flag() {
  return {"--gpu", "NAME", "Whose machine code, such as navi21; `shadestep devices` lists them"};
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
  if (arguments.has("--entry")) {
    if (arguments.has("--function")) {
      return Failure(FailureKind::usage, "give --entry or --function, and not both");
    }
    scene.function.clear();
  }
  for (const auto& [flag, apply] : flags_that_choose) {
    if (flag.value.empty() && arguments.has(flag.name)) {
      apply({flag, ""}, scene);
    }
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
  return Machine{.runner = {.device = arguments.value("--device").value_or("")},
                 .discard = discard,
                 .timeout = seconds,
                 .gpu = arguments.value(gpu_flag().name).value_or("")};
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep
