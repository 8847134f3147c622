#include "ui/inputs/wire_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "renderer/inputs/rows.h"
#include "renderer/plan/run.h"
#include "renderer/scene/frame_edits.h"
#include "renderer/scene/limits.h"
#include "ui/inputs/setting_rows.h"
#include "ui/preview/readouts.h"
#include "ui/preview/sight.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr size_t most_members_offered = 64;

using Choices = std::vector<InputChoice>;
// With no name, the wire is guessed again.
using Rewire = std::function<Scene(const Scene&, const std::optional<std::string>& name)>;

const CallChoice& choice_of(const WiredCall& wired) {
  return (*wired.scene.frame->calls)[wired.call];
}

void change_call(Scene& scene, uint32_t call, const std::function<void(CallChoice&)>& change) {
  CallChoice choice = (*frame_of(scene).calls)[call];
  change(choice);
  scene = replace_call(scene, call, std::move(choice));
}

void offer(Choices& choices, const std::string& name, std::string detail = "") {
  if (std::ranges::count(choices, name, &InputChoice::name) == 0) {
    choices.push_back({name, std::move(detail)});
  }
}

// Those of the frame that `fits` accepts.
Choices resources_of(const WiredCall& wired, ResourceKind kind,
                     const std::function<bool(const Texture&)>& fits = nullptr) {
  Choices choices;
  if (wired.frame == nullptr) {
    return choices;
  }
  const Job& job = wired.frame->job;
  for (const std::string& name : shared_names(*wired.frame, kind)) {
    const uint32_t index = wired.frame->find(name)->index;
    if (kind == ResourceKind::buffer) {
      offer(choices, name, counted(job.buffers[index].size(), "byte"));
    } else if (!fits || fits(job.textures[index])) {
      offer(choices, name, shape_text(job.textures[index]));
    }
  }
  return choices;
}

std::string unused_name(const WiredCall& wired, const std::string& start) {
  std::string name = start;
  for (int number = 2; wired.frame != nullptr && wired.frame->find(name); ++number) {
    name = start + std::to_string(number);
  }
  return name;
}

// `nothing` is what an empty name is called, if it can be chosen. `now` is the name in use.
InputRow wire_row(const Caption& caption, Choices choices, const std::string& nothing,
                  const std::string& now, bool is_chosen, const Rewire& rewire) {
  if (!now.empty()) {
    offer(choices, now);
  }
  std::vector<std::string> names;
  std::ranges::transform(choices, std::back_inserter(names), &InputChoice::name);
  if (!nothing.empty() || now.empty()) {
    names.insert(names.begin(), "");
    choices.insert(choices.begin(), {nothing});
  }
  InputRow row{.control = Control::choice,
               .id = caption.label + caption.about,
               .label = caption.label,
               .about = caption.about,
               .value = {static_cast<double>(std::ranges::find(names, now) - names.begin())},
               .choices = std::move(choices),
               .set = [names, rewire](Scene& in, const Numbers& index) {
                 in = rewire(in, names[static_cast<size_t>(index[0])]);
               }};
  if (is_chosen) {
    row.forget = [rewire](Scene& in) { in = rewire(in, std::nullopt); };
  }
  return row;
}

InputRow variable_row(const WiredCall& wired, const ResourceInput& input) {
  const ResourceKind kind = resource_kind(input.kind);
  Choices choices = resources_of(wired, kind);
  const ByName<Wire>& bind = choice_of(wired).bind;
  const std::string key =
      bind.contains(binding_key(input.point)) ? binding_key(input.point) : input.name;
  const bool is_chosen = bind.contains(key);
  const bool has_namesake = std::ranges::count(choices, input.name, &InputChoice::name) > 0;
  if (input.writable()) {
    offer(choices, unused_name(wired, input.name), "a new one");
  }
  InputRow row = wire_row(
      {input.name, fmt::format("`{}: {}`", input.name, input.type.name())}, std::move(choices),
      has_namesake ? "" : "its own",
      is_chosen      ? bind.at(key).resource
      : has_namesake ? input.name
                     : "",
      is_chosen,
      [call = wired.call, key](const Scene& scene, const std::optional<std::string>& name) {
        return wire_variable(scene, call, key,
                             name && !name->empty() ? std::optional(Wire{*name}) : std::nullopt);
      });
  row.declaration = input.declaration;
  row.guess = !is_chosen && has_namesake ? "It takes the frame's resource of its own name." : "";
  return row;
}

// The members of the frame's arrays that have the attribute's type.
InputRow attribute_wire_row(const WiredCall& wired, const AttributeInput& attribute) {
  Choices choices;
  for (const InputChoice& buffer : resources_of(wired, ResourceKind::buffer)) {
    const ResourceId id = *wired.frame->find(buffer.name);
    if (const Type type = wired.frame->type_of(id)) {
      const BufferRows rows(buffer.name, type, wired.frame->job.buffers[id.index].size());
      for (const BufferColumn& column : rows.columns(most_members_offered)) {
        if (column.size() > 1 && column.type.scalar().name() == attribute.type.scalar().name()) {
          offer(choices, column.key, column.type.name());
        }
      }
    }
  }
  const ByName<AttributeWire>& wires = wired.scene.attributes;
  const auto wire = wires.find(attribute.key);
  const bool is_chosen = wire != wires.end();
  const std::string guessed = !is_chosen && attribute.fed_by ? attribute.fed_by->key : "";
  InputRow row =
      wire_row({attribute.key, "An attribute can come from a member of a buffer's elements."},
               std::move(choices), guessed.empty() ? "its own" : "",
               is_chosen ? wire->second.from : guessed, is_chosen,
               [call = wired.call, key = attribute.key](const Scene& scene,
                                                        const std::optional<std::string>& name) {
                 return wire_attribute(
                     scene, call, key,
                     name && !name->empty() ? std::optional(AttributeWire{*name}) : std::nullopt);
               });
  row.guess = guessed.empty() ? "" : "An earlier call writes a member of its name and type.";
  return row;
}

// A target that is named after another call's variable reaches that with no wire.
Choices targets_for(const WiredCall& wired, bool depth) {
  const auto fits = [depth](const Texture& texture) {
    return texel_layout(texture.format).is_color() != depth;
  };
  Choices choices = resources_of(wired, ResourceKind::texture, fits);
  offer(choices, depth ? "depth" : "picture");
  for (const CallSource& source :
       wired.frame != nullptr ? std::span(wired.frame->sources) : std::span<const CallSource>()) {
    if (source.inputs && source.choice != wired.call && source.repeat == 0) {
      for (const TextureInput& input : source.inputs->textures) {
        if (input.kind == BindingKind::sampled_texture && fits(input.texture)) {
          offer(choices, input.name, "which " + source.label + " reads");
        }
      }
    }
  }
  offer(choices, unused_name(wired, depth ? "depth" : "target"), "a new one");
  return choices;
}

std::optional<TargetWire> target_called(const std::optional<std::string>& name) {
  return name ? std::optional(TargetWire{{*name}}) : std::nullopt;
}

void add_target_rows(std::vector<InputRow>& rows, const WiredCall& wired) {
  const CallChoice& choice = choice_of(wired);
  std::set<uint32_t> locations{0};
  if (const PlannedStage* fragment = wired.plan->find(Stage::fragment)) {
    for (const Varying& output : fragment->interface.outputs) {
      locations.insert(output.location.value_or(0));
    }
  }
  std::vector<TargetWire> colors(*locations.rbegin() + 1);
  for (const uint32_t location : locations) {
    colors[location].resource = location == 0 ? "picture" : color_name(*wired.plan, location);
  }
  colors = choice.colors.value_or(colors);
  for (const uint32_t location : locations) {
    rows.push_back(wire_row(
        {color_name(*wired.plan, location), fmt::format("The target at location {}.", location)},
        targets_for(wired, false), "none",
        location < colors.size() ? colors[location].resource : "", choice.colors.has_value(),
        [call = wired.call, location, colors](Scene scene, const std::optional<std::string>& name) {
          // The targets are chosen or guessed all together.
          change_call(scene, call, [&](CallChoice& each) {
            each.colors = name ? std::optional(colors) : std::nullopt;
          });
          return name ? wire_color(scene, call, location, target_called(name)) : scene;
        }));
  }
  const std::string first = colors.empty() ? "picture" : colors.front().resource;
  const std::string usual_depth = first == "picture" ? "depth" : first + ".depth";
  rows.push_back(
      wire_row({"depth", "The depth and stencil target."}, targets_for(wired, true), "none",
               choice.depth ? choice.depth->resource : usual_depth, choice.depth.has_value(),
               [call = wired.call](const Scene& scene, const std::optional<std::string>& name) {
                 return wire_depth(scene, call, target_called(name));
               }));
}

Choices every_resource(const WiredCall& wired) {
  Choices choices = resources_of(wired, ResourceKind::texture);
  std::ranges::move(resources_of(wired, ResourceKind::buffer), std::back_inserter(choices));
  return choices;
}

template <typename AnyWire>
InputRow end_row(const Caption& caption, const WiredCall& wired,
                 std::optional<AnyWire> CallChoice::* end) {
  return wire_row(caption, every_resource(wired), "", (choice_of(wired).*end)->resource, false,
                  [call = wired.call, end](Scene scene, const std::optional<std::string>& name) {
                    change_call(scene, call, [&](CallChoice& choice) {
                      (choice.*end).emplace().resource = name.value_or("");
                    });
                    return scene;
                  });
}

template <typename T>
InputRow call_setting(const Caption& caption, const WiredCall& wired, T CallChoice::* member) {
  InputRow row = row_showing(caption, choice_of(wired).*member);
  row.set = [call = wired.call, member](Scene& in, const Numbers& numbers) {
    change_call(in, call,
                [&](CallChoice& choice) { choice.*member = AsNumbers<T>::from(numbers); });
  };
  return row;
}

// The pairs of the frame's resources that could change places, of which the call uses at least one.
InputRow new_swap_row(const WiredCall& wired) {
  std::vector<std::array<std::string, 2>> pairs;
  InputRow row{
      .control = Control::choice,
      .id = "new swap",
      .label = "swap",
      .about =
          "After each of its runs, two names change places. State then lasts from frame to frame.",
      .value = {0},
      .choices = {{choice_of(wired).swap.empty() ? "nothing" : "nothing else"}}};
  const auto name_of = [&](const ResourceInput& input) {
    const ByName<Wire>& bind = choice_of(wired).bind;
    return bind.contains(input.name) ? bind.at(input.name).resource : input.name;
  };
  const auto add_pairs = [&](const auto& inputs) {
    for (const ResourceInput& read : inputs) {
      for (const ResourceInput& written : inputs) {
        const std::array pair{name_of(read), name_of(written)};
        if (!read.writable() && read.kind != BindingKind::uniform_buffer && written.writable() &&
            pair[0] != pair[1] && std::ranges::count(choice_of(wired).swap, pair) == 0) {
          pairs.push_back(pair);
          row.choices.push_back({pair[0] + " ↔ " + pair[1]});
        }
      }
    }
  };
  add_pairs(wired.inputs->buffers);
  add_pairs(wired.inputs->textures);
  for (const TextureInput& read : wired.inputs->textures) {
    const auto& colors = choice_of(wired).colors;
    const std::string target = !colors           ? "picture"
                               : colors->empty() ? ""
                                                 : colors->front().resource;
    if (wired.inputs->draw && !read.writable() && !target.empty() &&
        choice_of(wired).swap.empty()) {
      pairs.push_back({name_of(read), target});
      row.choices.push_back({name_of(read) + " ↔ " + target});
    }
  }
  row.set = [call = wired.call, pairs](Scene& in, const Numbers& index) {
    if (index[0] > 0) {
      const auto& [one, other] = pairs[static_cast<size_t>(index[0]) - 1];
      in = add_swap(in, call, one, other);
    }
  };
  return row;
}

}  // namespace

std::vector<std::string> shared_names(const Frame& frame, ResourceKind kind) {
  std::vector<std::string> names =
      kind == ResourceKind::buffer ? frame.buffer_names : frame.texture_names;
  std::erase_if(names, [](const std::string& name) {
    return name.empty() || name.find('.') != std::string::npos;
  });
  std::ranges::sort(names);
  return names;
}

std::vector<InputRow> call_rows(const WiredCall& wired) {
  const CallChoice& choice = choice_of(wired);
  const uint32_t call = wired.call;
  std::vector<InputRow> rows{
      {.control = Control::words,
       .id = "label",
       .label = "label",
       .about = "Its name in the Frame pane, and for `--call`.",
       .text = choice.label,
       .set_text =
           [call](Scene& in, const std::string& text) {
             change_call(in, call, [&](CallChoice& each) { each.label = text; });
           }},
      call_setting({"repeat", "How many times it runs in each frame.", 1, limits::call_runs}, wired,
                   &CallChoice::repeat),
      call_setting({"only in frame 0", "For a call that sets a simulation up."}, wired,
                   &CallChoice::once)};
  for (const auto& [one, other] : choice.swap) {
    rows.push_back({.control = Control::summary,
                    .id = "swap " + one,
                    .label = "swap",
                    .about = "After each of its runs, these two names change places.",
                    .text = fmt::format("{} ↔ {}", one, other),
                    .forget = [call, name = one](Scene& in) { in = remove_swap(in, call, name); }});
  }
  if (wired.inputs != nullptr && !choice.recorded) {
    if (InputRow row = new_swap_row(wired); row.choices.size() > 1) {
      rows.push_back(std::move(row));
    }
  }
  rows.push_back(wire_row({"final picture", "The texture that the whole frame presents."},
                          resources_of(wired, ResourceKind::texture), "the last written",
                          wired.scene.frame->picture, !wired.scene.frame->picture.empty(),
                          [](const Scene& scene, const std::optional<std::string>& name) {
                            return present(scene, name.value_or(""));
                          }));
  return rows;
}

std::vector<InputRow> wire_rows(const WiredCall& wired) {
  const CallChoice& choice = choice_of(wired);
  std::vector<InputRow> rows;
  if (choice.recorded) {
    return rows;
  }
  if (choice.copy) {
    return {end_row({"from"}, wired, &CallChoice::copy), end_row({"to"}, wired, &CallChoice::to)};
  }
  if (choice.clear) {
    rows.push_back(end_row({"clears"}, wired, &CallChoice::clear));
    const std::optional<ResourceId> cleared =
        wired.frame != nullptr ? wired.frame->find(choice.clear->resource) : std::nullopt;
    if (cleared && cleared->kind == ResourceKind::texture) {
      const std::optional<uint32_t> run = find_run(*wired.frame, {wired.call, 0});
      const auto* ran = run ? std::get_if<Clear>(&wired.frame->job.calls[*run]) : nullptr;
      const Texel value = choice.clear->clear.value_or(ran != nullptr ? ran->value : Texel{});
      rows.push_back(row_showing({"to", "A colour, or depth and then stencil."}, value));
      rows.back().set = [call = wired.call](Scene& in, const Numbers& numbers) {
        change_call(in, call, [&](CallChoice& each) {
          each.clear->clear = AsNumbers<std::array<double, 4>>::from(numbers);
        });
      };
    }
    return rows;
  }
  for (const BufferInput& buffer : wired.inputs->buffers) {
    rows.push_back(variable_row(wired, buffer));
  }
  for (const TextureInput& texture : wired.inputs->textures) {
    rows.push_back(variable_row(wired, texture));
  }
  if (const std::optional<DrawInput>& draw = wired.inputs->draw) {
    const PlannedStage* vertex = wired.plan->find(Stage::vertex);
    for (const AttributeInput& attribute : draw->attributes) {
      if (vertex->origin != StageOrigin::generated || attribute.fed_by) {
        rows.push_back(attribute_wire_row(wired, attribute));
      }
    }
    add_target_rows(rows, wired);
  }
  // One with nothing to choose from would only be in the way.
  std::erase_if(rows, [](const InputRow& row) { return row.choices.size() < 2 && !row.forget; });
  return rows;
}

}  // namespace shadestep::ui
