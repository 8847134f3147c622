#include "ui/inputs/resource_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include "renderer/inputs/feeds.h"
#include "renderer/scene/files.h"
#include "renderer/scene/limits.h"
#include "ui/inputs/pasting.h"
#include "ui/inputs/setting_rows.h"
#include "ui/inputs/value_rows.h"
#include "ui/preview/readouts.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// A resource's choice in one of a scene's tables, where its binding wins over its name.
template <typename Choice>
class Chosen {
 public:
  Chosen(const Scene& scene, ByName<Choice> Scene::* table, const ResourceInput& input,
         const Choice& otherwise = {})
      : table_(table), key_(binding_key(input.point)) {
    key_ = (scene.*table).contains(key_) ? key_ : input.name;
    const auto found = (scene.*table).find(key_);
    exists_ = found != (scene.*table).end();
    value_ = exists_ ? found->second : otherwise;
  }

  const Choice& operator*() const { return value_; }
  const Choice* operator->() const { return &value_; }
  // Makes the choice if the scene has none yet.
  Choice& in(Scene& scene) const { return (scene.*table_).try_emplace(key_, value_).first->second; }
  template <typename Member>
  auto place(Member Choice::* member) const {
    return [*this, member](Scene& scene) -> Member& { return in(scene).*member; };
  }
  std::function<void(Scene&)> forget() const {
    if (!exists_) {
      return nullptr;
    }
    return [*this](Scene& scene) { (scene.*table_).erase(key_); };
  }

 private:
  ByName<Choice> Scene::* table_;
  std::string key_;
  bool exists_ = false;
  Choice value_;
};

InputRow row_for(const ResourceInput& input, Control control) {
  return {.control = control,
          .id = "variable " + input.name,
          .label = input.name,
          .about = fmt::format("`{}: {}`", input.name, input.type.name()),
          .declaration = input.declaration};
}

template <typename Input>
void add_feed(std::vector<InputRow>& rows, const Scene& scene, const std::vector<Input>& all,
              const Input& reader) {
  std::vector<std::string> writers;
  for (const Input& writer : all) {
    if (writer.in_compute && writer.writable() && &writer != &reader && !reader.writable() &&
        reader.kind != BindingKind::uniform_buffer &&
        guessing::can_feed(writer.type, reader.type)) {
      writers.push_back(writer.name);
    }
  }
  if (!writers.empty() && !scene.frame) {
    rows.push_back(feed_row(scene, reader.name, reader.fed_by, std::move(writers)));
  }
}

std::vector<InputRow> texture_details(const Scene& scene, const Inputs& inputs,
                                      const TextureInput& input) {
  const Chosen chosen(scene, &Scene::textures, input);
  std::vector<InputRow> rows;
  if (files_of(*chosen).empty()) {
    rows.push_back(
        setting_row({"size", "In texels.", 1, limits::image_side},
                    chosen->size.value_or(std::array{input.texture.width, input.texture.height}),
                    chosen.place(&TextureChoice::size)));
  } else if (input.texture.dimension != TextureDimension::d2 &&
             input.texture.dimension != TextureDimension::d1) {
    rows.push_back(
        setting_row({"tiles", "The columns and rows of faces, layers or slices in the image.", 1,
                     limits::texture_layers},
                    chosen->tiles.value_or(
                        std::array{std::max(1U, chosen->image.width / input.texture.width),
                                   std::max(1U, chosen->image.height / input.texture.height)}),
                    chosen.place(&TextureChoice::tiles)));
  }
  if (input.kind == BindingKind::sampled_texture && !texel_layout(input.texture.format).depth &&
      !texel_layout(input.texture.format).is_integer() &&
      chosen->image.format != TextureFormat::rgba32float) {
    rows.push_back(setting_row({"sRGB", "Whether sampling converts its colours to linear."},
                               chosen->srgb, chosen.place(&TextureChoice::srgb)));
  }
  add_feed(rows, scene, inputs.textures, input);
  return rows;
}

std::vector<InputRow> sampler_details(const Chosen<Sampler>& chosen) {
  const auto member = [&]<typename T>(const Caption& caption, T Sampler::* which) {
    return setting_row(caption, (*chosen).*which, chosen.place(which));
  };
  std::vector<InputRow> rows{member({"magnify"}, &Sampler::magnify),
                             member({"minify"}, &Sampler::minify),
                             member({"between levels"}, &Sampler::mipmap)};
  for (size_t axis = 0; axis < 3; ++axis) {
    rows.push_back(setting_row(
        {fmt::format("address {}", "uvw"[axis])}, chosen->address[axis],
        [chosen, axis](Scene& in) -> AddressMode& { return chosen.in(in).address[axis]; }));
  }
  rows.push_back(member({"lowest level", "", 0, chosen->max_level}, &Sampler::min_level));
  rows.push_back(member({"highest level", "", chosen->min_level, 32}, &Sampler::max_level));
  rows.push_back(member({"anisotropy", "", 1, 16}, &Sampler::anisotropy));
  return rows;
}

}  // namespace

InputRow buffer_heading(const BufferInput& buffer) {
  InputRow row = row_for(buffer, Control::heading);
  row.text = buffer.type.name();
  row.about += ", in " + counted(buffer.bytes.size(), "byte");
  row.takes_file = buffer.name;
  row.takes_paste = paste_targets(buffer, buffer.name);
  return row;
}

std::vector<InputRow> buffer_settings(const Scene& scene, const Inputs& inputs,
                                      const BufferInput& buffer) {
  const Chosen chosen(scene, &Scene::buffers, buffer);
  std::vector<InputRow> rows;
  if (!chosen->file.empty()) {
    rows.push_back({.control = Control::summary,
                    .label = "file",
                    .about = chosen->file,
                    .text = fmt::format("{}, {}", file_name(chosen->file),
                                        counted(chosen->bytes.size(), "byte"))});
  } else if (buffer.elements) {
    rows.push_back(setting_row(
        {"length", "The elements of its runtime-sized array.", 1, limits::buffer_bytes / 4.0},
        chosen->elements.value_or(*buffer.elements), chosen.place(&BufferChoice::elements)));
    rows.back().guess = chosen->elements ? "" : buffer.guess;
  }
  for (InputRow& row : rows) {
    row.id = "size of " + buffer.name;
    row.forget = chosen.forget();
  }
  add_feed(rows, scene, inputs.buffers, buffer);
  if (!buffer.written_by.empty()) {
    rows.push_back({.control = Control::summary,
                    .id = "writer of " + buffer.name,
                    .label = "contents",
                    .about = "The Data pane shows them.",
                    .text = "written by " + buffer.written_by});
  }
  return rows;
}

InputRow texture_row(const Scene& scene, const Inputs& inputs, const TextureInput& input) {
  const Chosen chosen(scene, &Scene::textures, input);
  InputRow row = row_for(input, Control::choice);
  for (const std::string_view pattern : spellings(Pattern{})) {
    row.choices.push_back({std::string(pattern)});
  }
  const size_t patterns = row.choices.size();
  row.value =
      AsNumbers<Pattern>::numbers(chosen->pattern.value_or(input.pattern.value_or(Pattern{})));
  const std::vector<std::string> files = files_of(*chosen);
  if (!files.empty()) {
    row.choices.push_back(
        {file_name(files[0]) +
         (files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "")});
    row.value = {static_cast<double>(patterns)};
  }
  row.set = [chosen, patterns](Scene& in, const Numbers& index) {
    if (static_cast<size_t>(index[0]) < patterns) {
      chosen.in(in) = {
          .pattern = AsNumbers<Pattern>::from(index), .size = chosen->size, .srgb = chosen->srgb};
    }
  };
  row.forget = chosen.forget();
  row.details = [&] { return texture_details(scene, inputs, input); };
  row.guess = chosen->pattern || !files.empty() ? "" : input.guess;
  row.about += ", " + shape_text(input.texture);
  if (!input.written_by.empty()) {
    row.control = Control::summary;
    row.text = "written by " + input.written_by;
    row.forget = nullptr;
    row.details = nullptr;
    row.texture = &input.texture;
  } else if (!input.fed_by.empty() && !input.in_compute) {
    row.control = Control::summary;
    row.text = "from " + input.fed_by;
    const InputRow feed = feed_row(scene, input.name, input.fed_by, {});
    row.guess = feed.guess;
    row.forget = feed.forget;
  } else {
    row.takes_file = input.name;
    row.texture = &input.texture;
  }
  return row;
}

InputRow sampler_row(const Scene& scene, const SamplerInput& input) {
  const Chosen chosen(scene, &Scene::samplers, input, input.sampler);
  InputRow row = row_for(input, Control::summary);
  row.text = fmt::format("{}, {}", spelling(chosen->minify), spelling(chosen->address[0]));
  row.forget = chosen.forget();
  row.guess = row.forget ? "" : input.guess;
  row.details = [chosen, comparison = input.sampler.comparison] {
    std::vector<InputRow> rows = sampler_details(chosen);
    if (comparison) {
      rows.push_back(setting_row({"comparison"}, chosen->comparison.value_or(*comparison),
                                 chosen.place(&Sampler::comparison)));
    }
    return rows;
  };
  return row;
}

}  // namespace shadestep::ui
