#include "renderer/job/uses.h"

#include <algorithm>

#include "renderer/job/whole_texture.h"

namespace shadestep {
namespace {

class UseCollector {
 public:
  explicit UseCollector(const Job& job) : job_(job) {}

  std::vector<ResourceUse> uses;

  void operator()(const Dispatch& dispatch) { add_inputs(dispatch); }

  void operator()(const Draw& draw) {
    add_inputs(draw);
    for (const VertexBuffer& vertices : draw.vertex_buffers) {
      add({ResourceKind::buffer, vertices.buffer}, Use::read);
    }
    if (draw.indices) {
      add({ResourceKind::buffer, draw.indices->buffer}, Use::read);
    }
    for (const ColorTarget& target : draw.colors) {
      add_attachment(target.attachment, target.clear.has_value());
      if (target.resolve) {
        add_attachment(*target.resolve, true);
      }
    }
    if (draw.depth) {
      add_depth(*draw.depth);
    }
  }

  void operator()(const Copy& copy) {
    const auto* from = std::get_if<RowsInBuffer>(&copy.from);
    add(from != nullptr
            ? ResourceId{ResourceKind::buffer, from->buffer}
            : ResourceId{ResourceKind::texture, std::get<TexelOrigin>(copy.from).texture},
        Use::read);
    if (const auto* to = std::get_if<RowsInBuffer>(&copy.to)) {
      add_write({ResourceKind::buffer, to->buffer},
                from != nullptr && is_whole(to->buffer, to->offset, copy.bytes));
      return;
    }
    const auto& to = std::get<TexelOrigin>(copy.to);
    const Texture& whole = job_.textures.at(to.texture);
    add_write({ResourceKind::texture, to.texture},
              whole.levels == 1 && aspect_format(whole.format, to.aspect) == whole.format &&
                  copy.extent == std::array{whole.width, whole.height, whole.depth * whole.layers});
  }

  void operator()(const Clear& clear) {
    if (clear.resource.kind == ResourceKind::buffer) {
      add_write(clear.resource, is_whole(clear.resource.index, clear.offset, clear.size));
    } else {
      add_write(clear.resource, is_whole(clear.resource.index, clear.view));
    }
  }

 private:
  void add(ResourceId resource, Use use) {
    const auto place = std::ranges::lower_bound(uses, resource, {}, &ResourceUse::resource);
    if (place == uses.end() || place->resource != resource) {
      uses.insert(place, {resource, use});
    } else if (place->use != use) {
      place->use = Use::change;
    }
  }

  void add_write(ResourceId resource, bool whole) {
    add(resource, whole ? Use::replace : Use::change);
  }

  bool is_whole(uint32_t index, uint64_t offset, std::optional<uint64_t> size) const {
    return offset == 0 && (!size || (*size > 0 && *size == job_.buffers.at(index).size()));
  }

  bool is_whole(uint32_t index, const TextureView& view) const {
    return is_whole_view(job_.textures.at(index), view);
  }

  void add_inputs(const auto& work) {
    for (const JobBinding& binding : work.bindings) {
      add(binding.id(), is_writable(binding.kind) ? Use::change : Use::read);
    }
    if (work.indirect) {
      add({ResourceKind::buffer, work.indirect->buffer}, Use::read);
    }
  }

  void add_attachment(const Attachment& attachment, bool overwritten) {
    add_write({ResourceKind::texture, attachment.texture},
              overwritten && is_whole(attachment.texture, attachment.view()));
  }

  void add_depth(const DepthTarget& target) {
    const TexelLayout layout = texel_layout(job_.textures.at(target.attachment.texture).format);
    if ((layout.depth && target.changes_depth()) || (layout.stencil && target.changes_stencil())) {
      add_attachment(target.attachment,
                     (!layout.depth || target.clear) &&
                         (!layout.stencil || (target.stencil && target.stencil->clear)));
    } else {
      add({ResourceKind::texture, target.attachment.texture}, Use::read);
    }
    if (target.resolve) {
      add_attachment(*target.resolve, true);
    }
  }

  const Job& job_;
};

struct Renumbering {
  void operator()(Dispatch& dispatch) const { inputs(dispatch); }

  void operator()(Draw& draw) const {
    inputs(draw);
    for (VertexBuffer& vertices : draw.vertex_buffers) {
      change(ResourceKind::buffer, vertices.buffer);
    }
    if (draw.indices) {
      change(ResourceKind::buffer, draw.indices->buffer);
    }
    for (ColorTarget& color : draw.colors) {
      target(color);
    }
    if (draw.depth) {
      target(*draw.depth);
    }
  }

  void operator()(Copy& copy) const {
    std::visit(*this, copy.from);
    std::visit(*this, copy.to);
  }

  void operator()(Clear& clear) const { change(clear.resource.kind, clear.resource.index); }
  void operator()(RowsInBuffer& rows) const { change(ResourceKind::buffer, rows.buffer); }
  void operator()(TexelOrigin& origin) const { change(ResourceKind::texture, origin.texture); }

  void change(ResourceKind kind, uint32_t& index) const { index = new_index({kind, index}); }

  void inputs(auto& work) const {
    for (JobBinding& binding : work.bindings) {
      change(resource_kind(binding.kind), binding.resource);
    }
    if (work.indirect) {
      change(ResourceKind::buffer, work.indirect->buffer);
    }
  }

  void target(auto& drawn) const {
    change(ResourceKind::texture, drawn.attachment.texture);
    if (drawn.resolve) {
      change(ResourceKind::texture, drawn.resolve->texture);
    }
  }

  const std::function<uint32_t(ResourceId)>& new_index;
};

}  // namespace

std::vector<ResourceUse> uses_of(const JobCall& call, const Job& resources) {
  UseCollector collector(resources);
  std::visit(collector, call);
  return std::move(collector.uses);
}

void renumber(JobCall& call, const std::function<uint32_t(ResourceId)>& new_index) {
  std::visit(Renumbering{new_index}, call);
}

bool is_bound_as(const Job& job, BindingKind kind, uint32_t resource) {
  return std::ranges::any_of(job.calls, [&](const JobCall& call) {
    return std::ranges::any_of(bindings_of(call), [&](const JobBinding& binding) {
      return binding.kind == kind && binding.resource == resource;
    });
  });
}

}  // namespace shadestep
