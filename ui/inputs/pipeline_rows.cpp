#include "ui/inputs/pipeline_rows.h"

#include <fmt/core.h>

#include <bit>

#include "renderer/scene/limits.h"
#include "ui/inputs/input_files.h"
#include "ui/inputs/setting_rows.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

InputRow mesh_row(const Scene& scene, const DrawInput& draw) {
  InputRow row = guessed_setting(
      {"mesh", "Where the vertices come from: a shape, or an OBJ, glTF or GLB file."}, scene,
      draw.shape.value_or(MeshShape{}), draw.mesh_guess, &Scene::mesh, &MeshChoice::shape);
  const size_t shapes = row.choices.size();
  if (!scene.mesh.file.empty()) {
    row.choices.push_back({file_name(scene.mesh.file)});
    row.value = {static_cast<double>(shapes)};
    row.forget = [](Scene& in) { in.mesh = {}; };
    row.guess.clear();
  }
  row.set = [shapes](Scene& in, const Numbers& index) {
    if (static_cast<size_t>(index[0]) < shapes) {
      in.mesh = {.shape = AsNumbers<MeshShape>::from(index)};
    }
  };
  row.takes_file = mesh_resource;
  return row;
}

InputRow call_row(const Caption& caption, const Scene& scene, const DrawInput& draw,
                  uint32_t DrawCall::* part) {
  const DrawCall call = scene.draw.call.value_or(draw.call);
  InputRow row = setting_row(
      {caption.label, caption.about, 0, limits::draw_count}, call.*part,
      [call, part](Scene& in) -> uint32_t& { return in.draw.call.emplace(call).*part; });
  if (scene.draw.call) {
    row.forget = [](Scene& in) { in.draw.call.reset(); };
  } else if (part == &DrawCall::vertices || part == &DrawCall::instances) {
    row.guess = draw.call_guess;
  }
  return row;
}

InputRow samples_row(const Scene& scene) {
  InputRow row =
      plain_setting({"samples", "Multisampling."}, scene, &Scene::draw, &DrawState::samples);
  row.control = Control::choice;
  row.choices = {{"1"}, {"2"}, {"4"}, {"8"}, {"16"}};
  row.value = {static_cast<double>(std::countr_zero(scene.draw.samples))};
  row.set = [](Scene& in, const Numbers& index) {
    in.draw.samples = 1U << AsNumbers<uint32_t>::from(index);
  };
  return row;
}

// Where a scene names one stage's entry point and file.
struct PartnerKeys {
  Stage stage;
  std::optional<std::string> Partners::* entry;
  std::string Partners::* file;
  std::string_view resource;
};

constexpr PartnerKeys partner_keys[] = {
    {Stage::compute, &Partners::compute, nullptr, ""},
    {Stage::vertex, &Partners::vertex, &Partners::vertex_file, vertex_resource},
    {Stage::fragment, &Partners::fragment, &Partners::fragment_file, fragment_resource},
};

InputRow stage_row(const Scene& scene, const Plan& plan, const PartnerKeys& keys) {
  const PlannedStage* running = plan.find(keys.stage);
  const bool is_users = running != nullptr && running->origin != StageOrigin::generated;
  const Program& program = (is_users ? *running : plan.chosen()).shader.program;
  const std::string file = keys.file != nullptr ? scene.partners.*keys.file : "";
  InputRow row{
      .control = Control::choice,
      .id = fmt::format("{} stage", spelling(keys.stage)),
      .label = std::string(spelling(keys.stage)),
      .about = keys.stage == Stage::compute
                   ? "An entry point that runs before the draw."
                   : "The entry point for this stage of the draw, from this file or a second one.",
      .value = {0},
      .choices = {{running == nullptr || keys.stage == Stage::compute ? "none" : "generated"}}};
  for (const Function entry : program.entry_points()) {
    if (entry.stage() == keys.stage) {
      row.value = is_users && entry == running->interface.entry
                      ? Numbers{static_cast<double>(row.choices.size())}
                      : row.value;
      row.choices.push_back({std::string(program.name(entry)), file_name(file)});
    }
  }
  row.set = [keys, choices = row.choices](Scene& in, const Numbers& index) {
    in.partners.*keys.entry = index[0] == 0 ? "" : choices[static_cast<size_t>(index[0])].name;
    if (index[0] == 0 && keys.file != nullptr) {
      (in.partners.*keys.file).clear();
    }
  };
  if (scene.partners.*keys.entry || !file.empty()) {
    row.forget = [keys](Scene& in) {
      (in.partners.*keys.entry).reset();
      if (keys.file != nullptr) {
        (in.partners.*keys.file).clear();
      }
    };
  } else if (running != nullptr) {
    row.guess = !is_users ? "The file has no such stage that fits, so one is generated."
                : keys.stage == Stage::compute
                    ? "It writes something that the draw reads."
                    : "It fits the other stage, and is named most alike.";
  }
  if (keys.file != nullptr) {
    row.takes_file = keys.resource;
  }
  return row;
}

}  // namespace

std::vector<InputRow> draw_call_rows(const Scene& scene, const DrawInput& draw) {
  std::vector<InputRow> rows;
  if (draw.uses_mesh) {
    rows.push_back(mesh_row(scene, draw));
  }
  if (draw.uses_mesh && !scene.mesh.file.empty()) {
    rows.push_back(plain_setting(
        {"own units",
         "The file's coordinates, neither centred nor scaled, so that your own matrices fit."},
        scene, &Scene::mesh, &MeshChoice::own_units));
  }
  rows.push_back(guessed_setting({"topology", "How vertices make primitives."}, scene,
                                 draw.topology, "It suits the vertices.", &Scene::draw,
                                 &DrawState::topology));
  rows.push_back(call_row({"vertices"}, scene, draw, &DrawCall::vertices));
  rows.push_back(call_row({"instances"}, scene, draw, &DrawCall::instances));
  rows.push_back(call_row({"first vertex"}, scene, draw, &DrawCall::first_vertex));
  rows.push_back(call_row({"first instance"}, scene, draw, &DrawCall::first_instance));
  rows.push_back(size_row(scene));
  return rows;
}

std::vector<InputRow> draw_state_rows(const Scene& scene, const DrawInput& draw) {
  const auto state = [&](const Caption& caption, auto member) {
    return plain_setting(caption, scene, &Scene::draw, member);
  };
  std::vector<InputRow> rows{
      state({"cull", "Which faces are not drawn."}, &DrawState::cull),
      state({"front face", "The winding of a triangle that faces the viewer."},
            &DrawState::front_face),
      state({"depth test", "With `greater`, depth is cleared to 0."}, &DrawState::depth_test),
      state({"depth range", "The viewport's least and greatest depth.", 0, 1},
            &DrawState::depth_range),
      guessed_setting(
          {"blend"}, scene, draw.blend,
          draw.blend == BlendMode::none ? "" : "The fragment stage has a second source.",
          &Scene::draw, &DrawState::blend),
      samples_row(scene),
      state({"alpha to coverage", "Alpha decides how many of a pixel's samples are covered."},
            &DrawState::alpha_to_coverage),
      state({"sRGB", "Draws into 8-bit sRGB targets, in place of 32-bit floats."},
            &DrawState::srgb),
      state({"background", "What the colour outputs are cleared to."}, &DrawState::background)};
  rows.back().control = Control::color;
  return rows;
}

std::vector<InputRow> dispatch_rows(const Scene& scene, const DispatchInput& dispatch) {
  InputRow runs =
      plain_setting({"runs", "Each frame starts from what the last one wrote. Space plays."}, scene,
                    &Scene::each_frame);
  runs.control = Control::choice;
  runs.choices = {{"once"}, {"each frame"}};
  return {guessed_setting({"workgroups", "Along x, y and z.", 1, limits::workgroups_per_axis},
                          scene, dispatch.workgroups, dispatch.guess, &Scene::dispatch),
          std::move(runs)};
}

InputRow size_row(const Scene& scene) {
  return plain_setting({"picture size", "In pixels.", 1, limits::picture_side}, scene,
                       &Scene::size);
}

std::vector<InputRow> camera_rows(const Scene& scene) {
  const auto camera = [&](const Caption& caption, auto member) {
    return plain_setting(caption, scene, &Scene::camera, member);
  };
  return {
      camera({"yaw", "In degrees. Dragging on the picture turns the camera too."}, &Camera::yaw),
      camera({"pitch", "In degrees.", -90, 90}, &Camera::pitch),
      camera({"distance", "Ctrl and the wheel on the picture change it too.", 0.01, 1e6},
             &Camera::distance),
      camera({"field of view", "In degrees, from top to bottom.", 1, 179}, &Camera::field_of_view),
      camera({"target", "The point that it orbits."}, &Camera::target)};
}

std::vector<InputRow> clock_rows(const Scene& scene) {
  const auto clock = [&](const Caption& caption, auto member) {
    return plain_setting(caption, scene, &Scene::clock, member);
  };
  return {clock({"time", "In seconds."}, &Clock::time), clock({"frame", "", 0}, &Clock::frame),
          clock({"mouse", "As a fraction of the picture, from the top left.", 0, 1}, &Clock::mouse),
          clock({"mouse down"}, &Clock::mouse_down)};
}

std::vector<InputRow> stage_rows(const Scene& scene, const Plan& plan) {
  std::vector<InputRow> rows;
  for (const PartnerKeys& keys : partner_keys) {
    InputRow row = stage_row(scene, plan, keys);
    // In a frame, a dispatch and a draw are calls of their own.
    const bool crosses =
        (keys.stage == Stage::compute) != (plan.chosen().stage() == Stage::compute);
    if (keys.stage != plan.chosen().stage() && !(crosses && scene.frame) &&
        (row.choices.size() > 1 || row.takes_file)) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace shadestep::ui
