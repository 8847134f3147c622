// From an index and its blobs to a recording that is sound. Sizes are checked before any blob is
// unpacked.

#include <fmt/core.h>

#include <algorithm>

#include "renderer/job/archive.h"
#include "renderer/job/soundness.h"
#include "renderer/job/whole_texture.h"
#include "renderer/recording/flawed_parts.h"
#include "renderer/recording/index.h"
#include "renderer/recording/limits.h"
#include "renderer/recording/names.h"
#include "renderer/scene/stage_overrides.h"

namespace shadestep {
namespace {

template <typename... Values>
void demand(bool holds, fmt::format_string<const Values&...> otherwise, const Values&... values) {
  if (!holds) {
    throw MalformedArchive(fmt::format(otherwise, values...));
  }
}

void demand_sound(const Job& job) {
  const std::optional<std::string> flaw = find_flaw(job);
  demand(!flaw, "{}", flaw.value_or(""));
}

void check_sizes(const RecordingIndex& index) {
  const auto size_of = [&](uint32_t blob) {
    demand(blob < index.blobs.size(), "it refers to blob {} of {}", blob, index.blobs.size());
    return index.blobs[blob].size;
  };
  uint64_t total = index.linked_text ? size_of(*index.linked_text) : 0;
  for (const IndexItem& source : index.sources) {
    demand(source.contents.has_value(), "a source has no contents");
    total += size_of(*source.contents);
  }
  demand(total <= limits::recorded_source_bytes, "its sources take more than the limit of {} MiB",
         limits::recorded_source_bytes >> 20U);

  total = 0;
  for (size_t i = 0; i < index.buffers.size(); ++i) {
    const IndexItem& buffer = index.buffers[i];
    demand(buffer.contents.has_value(), "buffer {} has no contents", i);
    const uint64_t size = size_of(*buffer.contents);
    demand(!buffer.result || size_of(*buffer.result) == size,
           "the result of buffer {} is of another size", i);
    total += size;
  }
  for (size_t i = 0; i < index.textures.size(); ++i) {
    const IndexTexture& texture = index.textures[i];
    demand_sound({.textures = {texture.shape}});
    const uint64_t size = total_bytes(texture.shape);
    for (const std::optional<uint32_t> blob : {texture.contents, texture.result}) {
      const uint64_t given = blob ? size_of(*blob) : 0;
      demand(given == 0 || given == size, "texture {} takes {} bytes, but has {}", i, size, given);
    }
    total += std::min(size, recording_bytes_limit + 1);
  }
  demand(total <= recording_bytes_limit,
         "its buffers and textures take more than the limit of {} MiB",
         recording_bytes_limit >> 20U);
}

void check_references(const RecordingIndex& index) {
  const auto exists = [&](ResourceId id) {
    return id.index <
           (id.kind == ResourceKind::buffer ? index.buffers.size() : index.textures.size());
  };
  demand(!index.calls.empty(), "it has no calls");
  demand(index.rest.selection.call < index.calls.size(), "the selected call is not there");
  demand(index.picture < index.textures.size(), "its picture is not there");
  for (const uint32_t canvas : index.canvases) {
    demand(canvas < index.textures.size(), "one of its canvases is not there");
  }
  demand(index.rest.link.has_value() == index.linked_text.has_value(), "its link is not whole");
  demand(index.loop_budget != 0U, "its loop budget is 0");
  for (const auto& [from, to] : index.carried) {
    demand(from.kind == to.kind && exists(from) && exists(to), "what it carries is not there");
  }
  for (size_t i = 0; i < index.calls.size(); ++i) {
    const IndexCall& call = index.calls[i];
    for (const IndexStage* stage : {&call.first, &call.fragment}) {
      demand(!stage->module || (*stage->module < index.sources.size() && !stage->entry.empty()),
             "a stage of call {} lacks its source or its entry point", i);
    }
    const Draw* draw = std::get_if<Draw>(&call.call);
    const bool runs =
        draw != nullptr ? draw->has_vertices() : std::holds_alternative<Dispatch>(call.call);
    demand(!runs || !call.flaw.empty() || call.first.module || call.fragment.module,
           "call {} has no shader", i);
  }
}

CallChoice choice_for(const IndexCall& call, uint32_t number,
                      const std::vector<std::string>& files) {
  CallChoice choice{.label = call.label, .once = call.once, .recorded = number};
  if (!call.first.module && !call.fragment.module) {
    return choice;
  }
  const bool opens_first = call.first.module && (call.opens_vertex || !call.fragment.module);
  const IndexStage& chosen = opens_first ? call.first : call.fragment;
  const IndexStage& other = opens_first ? call.fragment : call.first;
  Scene& scene = choice.scene;
  choice.file = files[*chosen.module];
  scene.entry = chosen.entry;
  const IndexStage& first = call.first;
  const IndexStage& fragment = call.fragment;
  add_stage_overrides(scene.overrides, Stage::vertex, first.constants,
                      fragment.module ? &fragment.constants : nullptr);
  add_stage_overrides(scene.overrides, Stage::fragment, fragment.constants,
                      first.module ? &first.constants : nullptr);
  if (std::holds_alternative<Draw>(call.call)) {
    Partners& partners = scene.partners;
    (opens_first ? partners.fragment : partners.vertex) = other.module ? other.entry : "";
    if (other.module && other.module != chosen.module) {
      (opens_first ? partners.fragment_file : partners.vertex_file) = files[*other.module];
    }
  }
  return choice;
}

// One with no label is named after the first call to use it, or that call's group, and after the
// entry points that the call runs there.
void label_sources(RecordingIndex& index) {
  for (const IndexCall& call : index.calls) {
    const bool is_one = call.first.module == call.fragment.module;
    for (const IndexStage* stage : {&call.first, &call.fragment}) {
      if (!stage->module || !index.sources[*stage->module].label.empty()) {
        continue;
      }
      const std::string& owner =
          !call.label.empty() || call.notes.group.empty() ? call.label : call.notes.group.back();
      const std::string_view kind = std::holds_alternative<Dispatch>(call.call) ? "compute"
                                    : stage == &call.first                      ? "vertex"
                                                                                : "fragment";
      std::string name = is_one ? fmt::format("{}+{}", call.first.entry, call.fragment.entry)
                         : stage->entry == "main" ? std::string(kind)
                                                  : stage->entry;
      if (!owner.empty()) {
        name = is_one ? owner : fmt::format("{}.{}", owner, name);
      }
      std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\\'; }, '-');
      index.sources[*stage->module].label = std::move(name);
    }
  }
}

// Otherwise a page's label could pass for a line of ours, in a report or a patch.
void keep_words_on_one_line(RecordingIndex& index) {
  const auto join = [](std::string& words) {
    std::ranges::replace_if(words, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  };
  std::ranges::for_each(index.sources, join, &IndexItem::label);
  std::ranges::for_each(index.buffers, join, &IndexItem::label);
  std::ranges::for_each(index.textures, join, &IndexTexture::label);
  std::ranges::for_each(index.omitted, join);
  for (std::string* words :
       {&index.capture->page, &index.capture->browser, &index.rest.device.name}) {
    join(*words);
  }
  for (IndexCall& call : index.calls) {
    join(call.label);
    CallNotes& notes = call.notes;
    for (auto* list : {&notes.group, &notes.omitted, &notes.markers, &notes.bind_groups}) {
      std::ranges::for_each(*list, join);
    }
  }
}

std::set<uint32_t> blobs_of_resources(const RecordingIndex& index) {
  std::set<uint32_t> numbers;
  const auto add = [&](const IndexItem& item) {
    for (const std::optional<uint32_t> blob : {item.contents, item.result}) {
      if (blob) {
        numbers.insert(*blob);
      }
    }
  };
  std::ranges::for_each(index.buffers, add);
  std::ranges::for_each(index.textures, add);
  return numbers;
}

std::string text_of(const Blob& blob) { return {blob.bytes().begin(), blob.bytes().end()}; }

}  // namespace

void check_index(const RecordingIndex& index) {
  check_sizes(index);
  check_references(index);
}

Recording recording_of(RecordingIndex index, BlobReader& blobs) {
  replace_flawed_textures(index);
  check_index(index);
  if (index.capture) {
    keep_words_on_one_line(index);
  }
  blobs.unpack(blobs_of_resources(index));
  Recording recording = std::move(index.rest);

  RecordedFrame recorded{.job = {.samplers = index.samplers},
                         .carried = index.carried,
                         .omitted = index.omitted,
                         .capture = index.capture,
                         .canvases = index.canvases};
  Job& job = recorded.job;
  UniqueNames names;
  for (uint32_t i = 0; i < index.buffers.size(); ++i) {
    const IndexItem& buffer = index.buffers[i];
    recorded.buffer_names.push_back(names.add(buffer.label, "buffer", i));
    job.buffers.push_back(blobs.get(*buffer.contents));
    if (buffer.result) {
      recording.results[{ResourceKind::buffer, i}] = blobs.get(*buffer.result);
    }
  }
  for (uint32_t i = 0; i < index.textures.size(); ++i) {
    const IndexTexture& texture = index.textures[i];
    const auto holding = [&](std::optional<uint32_t> blob) {
      Texture filled = texture.shape;
      filled.texels = blob ? blobs.get(*blob) : Blob();
      return filled;
    };
    recorded.texture_names.push_back(names.add(texture.label, "texture", i));
    job.textures.push_back(holding(texture.contents));
    if (!texture.alpha_mode.empty()) {
      recorded.alpha_modes[i] = texture.alpha_mode;
    }
    if (texture.result) {
      recording.results[{ResourceKind::texture, i}] = holding(texture.result);
    }
  }
  if (index.capture) {
    empty_flawed_calls(index, recorded);
  }

  FrameScene& frame = recording.frame;
  UniqueNames file_names;
  std::vector<std::string> files;
  label_sources(index);
  for (const IndexItem& source : index.sources) {
    files.push_back(file_names.add_file(source.label));
    frame.shared.texts[files.back()] = share(text_of(blobs.get(*source.contents)));
  }
  std::vector<CallChoice> calls;
  for (uint32_t i = 0; i < index.calls.size(); ++i) {
    calls.push_back(choice_for(index.calls[i], i, files));
    job.calls.push_back(std::move(index.calls[i].call));
    recorded.notes.push_back(std::move(index.calls[i].notes));
  }
  demand_sound(job);
  for (CallChoice& call : calls) {
    if (call.file.empty()) {
      name_transfer(call, recorded);
    }
  }

  if (recording.link) {
    recording.link->wgsl = text_of(blobs.get(*index.linked_text));
  }
  frame.shared.loop_budget = index.loop_budget;
  frame.shared.each_frame = index.lasts;
  frame.picture = index.picture ? recorded.texture_names[*index.picture] : "";
  frame.calls = share(std::move(calls));
  frame.recorded = share(std::move(recorded));
  return recording;
}

}  // namespace shadestep
