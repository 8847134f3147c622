#include "renderer/frame/named_buffers.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/frame/wires.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep::building {
namespace {

using namespace guessing;

// How far a use reaches into a buffer, at the least.
uint64_t reach_of_use(const Mention& use) {
  const uint64_t least = use.role == MentionRole::indirect   ? indirect_size(*use.call)
                         : use.role != MentionRole::variable ? 4
                         : use.variable->kind == BindingKind::uniform_buffer
                             ? round_up(least_size(use.type), 16)
                             : least_size(use.type);
  return std::min(use.wire.offset, limits::buffer_bytes) +
         std::min(use.wire.size.value_or(least), limits::buffer_bytes);
}

}  // namespace

bool is_whole(const Wire& wire) { return wire.offset == 0 && !wire.size; }

const Mention* first_whole_variable(const NamedResource& buffer) {
  return buffer.first_that([](const Mention& mention) {
    return mention.role == MentionRole::variable && is_whole(mention.wire);
  });
}

uint64_t reach_of(const NamedResource& buffer) {
  uint64_t reach = 4;
  for (const Mention& use : buffer.mentions) {
    reach = std::max(reach, round_up(reach_of_use(use), 4));
  }
  return reach;
}

const NamedResource& NamedBuffers::named(const std::string& name) const {
  return draft_.outline.resources.at(name);
}

bool NamedBuffers::is_made(const std::string& name) { return !draft_.buffer(name).empty(); }

bool NamedBuffers::has_own_contents(const std::string& name) const {
  const auto is_part = [&](const auto& choice) { return root_of(choice.first) == name; };
  const auto declared = draft_.scene.shared.buffers.find(name);
  return (declared != draft_.scene.shared.buffers.end() && !declared->second.bytes.empty()) ||
         std::ranges::any_of(draft_.scene.shared.values, is_part) ||
         std::ranges::any_of(draft_.scene.shared.meanings, is_part);
}

const BufferChoice* NamedBuffers::declaration(const NamedResource& buffer) const {
  auto found = draft_.scene.shared.buffers.find(buffer.name);
  for (size_t i = 0; found == draft_.scene.shared.buffers.end() && i < buffer.twins.size(); ++i) {
    found = draft_.scene.shared.buffers.find(buffer.twins[i]);
  }
  return found == draft_.scene.shared.buffers.end() ? nullptr : &found->second;
}

void NamedBuffers::adopt(const std::string& name, const Blob& bytes) {
  draft_.buffer(name) = bytes;
  for (const std::string& twin : named(name).twins) {
    if (!is_made(twin) && !has_own_contents(twin)) {
      draft_.buffer(twin) = bytes;
    }
  }
}

const Blob& NamedBuffers::need(const std::string& name) {
  const Mention* bound = first_whole_variable(named(name));
  if (!is_made(name) && bound != nullptr) {
    guess_(*bound->call);
  }
  if (!is_made(name)) {
    adopt(name, bytes_without_type(named(name)));
  }
  return draft_.buffer(name);
}

Blob NamedBuffers::bytes_without_type(const NamedResource& buffer) {
  const Mention* attribute = buffer.first(MentionRole::vertices);
  const Mention* indices = buffer.first(MentionRole::indices);
  const BufferChoice* choice = declaration(buffer);
  const auto listed = draft_.scene.shared.values.find(buffer.name);
  UntypedRecipe recipe{
      choice != nullptr ? *choice : BufferChoice{},
      listed != draft_.scene.shared.values.end() ? listed->second : Numbers(),
      attribute != nullptr ? stored_type({{.type = attribute->type.scalar()}})
                           : Store::basic(TypeKind::u32),
      indices != nullptr && indices->call->scene.index_format == IndexFormat::uint16};
  recipe.least_size =
      size_without_type(buffer, choice, !recipe.listed.empty() || !recipe.declared.bytes.empty());
  const auto old = draft_.previous.buffers.find(buffer.name);
  Blob bytes = old != draft_.previous.buffers.end() && old->second.first == recipe
                   ? old->second.second
                   : follow_recipe(buffer.name, recipe);
  draft_.count(bytes);
  draft_.settled.buffers[buffer.name] = {std::move(recipe), bytes};
  return bytes;
}

uint64_t NamedBuffers::size_without_type(const NamedResource& buffer, const BufferChoice* choice,
                                         bool is_listed) {
  uint64_t size = reach_of(buffer);
  if (choice != nullptr && (choice->size || choice->elements)) {
    size = round_up(
        std::max<uint64_t>(4, choice->size.value_or(4ULL * choice->elements.value_or(1))), 4);
  } else if (const Mention* copied = buffer.first(MentionRole::copied_to)) {
    size = std::max(size, copied->wire.offset + copied_size(*copied->call));
  } else if (is_listed) {
    return 0;
  }
  if (size > limits::buffer_bytes) {
    throw Failure(FailureKind::usage,
                  fmt::format("buffer '{}' would take {} bytes, and the limit is {} MiB",
                              buffer.name, size, limits::buffer_bytes >> 20U));
  }
  return size;
}

uint64_t NamedBuffers::copied_size(const CallOutline& call) {
  const Wire& from = *call.choice->copy;
  if (named(from.resource).kind == ResourceKind::texture) {
    const Texture& texture = draft_.texture(from.resource);
    const Texture part = shape_in_view(texture, view_of(call, "copy", from, texture));
    return round_up(level_offset(part, 1), 4);
  }
  if (!is_made(from.resource) && measuring_.insert(&call).second) {
    need(from.resource);
  }
  return is_made(from.resource)
             ? range_of(call, "copy", from, draft_.buffer(from.resource).size(), 4, 4).size
             : 0;
}

}  // namespace shadestep::building
