// What calls use, and the jobs that no device is shown. Nothing here runs.

#include "renderer/job/soundness.h"

#include <cmath>

#include "renderer/job/archive.h"
#include "renderer/job/uses.h"
#include "tests/renderer/device/small_jobs.h"

namespace shadestep::test {
namespace {

enum : uint32_t { colour, mipped, sampled4, depth_stencil, compressed, volume_of_ints };

Job job_of_call(const JobCall& call) {
  return {{Blob(Octets(64)), Blob(Octets(64))},
          {{.width = 4, .height = 4},
           {TextureDimension::d2_array, TextureFormat::rgba8unorm, {}, 4, 4, 1, 2, 2},
           {.width = 4, .height = 4, .samples = 4},
           {.format = TextureFormat::depth24plus_stencil8, .width = 4, .height = 4},
           {.format = TextureFormat::bc1_rgba_unorm, .width = 8, .height = 8},
           {TextureDimension::d3, TextureFormat::r8uint, {}, 4, 4, 2}},
          {{}},
          {Clear{buffer_id(0)}, call}};
}

Dispatch binding_view(uint32_t texture, const TextureView& view,
                      BindingKind kind = BindingKind::sampled_texture) {
  return {.bindings = {{.kind = kind, .resource = texture, .view = view}}};
}

TEST_CASE("each flaw of a call is named, with the call") {
  const std::vector<ColorTarget> plain{{}};
  const std::vector<std::pair<JobCall, std::string>> flawed{
      {Dispatch{.bindings = {{.offset = 60, .size = 8}}}, "beyond the end of its buffer"},
      {Dispatch{.bindings = {{.offset = ~uint64_t{0}, .size = 2}}}, "beyond the end of its buffer"},
      {Dispatch{.indirect = BufferOffset{0, 56}}, "indirect arguments go beyond"},
      {Dispatch{.indirect = BufferOffset{0, 2}}, "no multiple of 4"},
      {Dispatch{.indirect = BufferOffset{2}}, "a buffer is missing"},
      {binding_view(mipped, {.first_level = 40}), "lacks the mip level"},
      {binding_view(mipped, {.first_layer = 1, .layers = ~0U}), "lacks the layer"},
      {binding_view(mipped, {.dimension = TextureDimension::d3, .layers = 1}),
       "dimension does not fit"},
      {binding_view(colour, {.format = TextureFormat::r32float}), "by more than sRGB"},
      {binding_view(colour, {.aspect = Aspect::depth_only}), "lacks the aspect"},
      {binding_view(volume_of_ints, {.dimension = TextureDimension::d2}),
       "can only be bound as one"},
      {binding_view(sampled4, {}, BindingKind::writable_texture), "does not allow storage"},
      {Draw{}, "has no target"},
      {Draw{.colors = {{.attachment = {9}}}}, "a texture is missing"},
      {Draw{.colors = {{.attachment = {depth_stencil}}}}, "a colour target cannot be"},
      {Draw{.depth = DepthTarget{}}, "of a colour format"},
      {Draw{.colors = {{}, {1, {mipped, 1}}}}, "differ in size"},
      {Draw{.colors = {{}, {1}}}, "the same part of a texture"},
      {Draw{.colors = {{.resolve = Attachment{mipped}}}}, "from several samples to one"},
      {Draw{.colors = {{.attachment = {sampled4}, .resolve = Attachment{mipped, 1}}}},
       "cannot change the size"},
      {Draw{.colors = {{.attachment = {volume_of_ints}, .blend = Blend{}}}}, "cannot be blended"},
      {Draw{.bindings = binding_view(colour, {}).bindings, .colors = plain},
       "both bound and drawn into"},
      {Draw{.scissor = Area{1, 0, ~0U, 1}, .colors = plain}, "scissor is not within"},
      {Draw{.viewport = Viewport{NAN, 0, 1, 1}, .colors = plain}, "viewport is not finite"},
      {Draw{.vertex_buffers = {{0, 0, 6, false, {{}}}}, .colors = plain},
       "no multiple of its components"},
      {Draw{.indices = IndexBuffer{0, 60, 0, IndexFormat::uint16}, .colors = plain},
       "end of the index buffer"},
      {Copy{RowsInBuffer{0, 8}, RowsInBuffer{1}, 60}, "beyond the end of a buffer"},
      {Copy{RowsInBuffer{0, 8}, RowsInBuffer{0}, 12}, "overlap"},
      {Copy{RowsInBuffer{0, 0, 20}, TexelOrigin{}, 0, {4, 4, 1}}, "beyond the end of a buffer"},
      {Copy{RowsInBuffer{0, 0, 8}, TexelOrigin{}, 0, {4, 2, 1}}, "rows or images overlap"},
      {Copy{RowsInBuffer{}, TexelOrigin{mipped, 1, {2, 0, 0}}}, "beyond the edge"},
      {Copy{RowsInBuffer{}, TexelOrigin{compressed}}, "splits a compressed block"},
      {Copy{TexelOrigin{depth_stencil}, RowsInBuffer{}}, "either depth or stencil"},
      {Copy{TexelOrigin{sampled4}, RowsInBuffer{}}, "multisampled"},
      {Copy{TexelOrigin{colour}, TexelOrigin{volume_of_ints}}, "cannot change the format"},
      {Clear{buffer_id(0), 2}, "no multiple of 4"},
      {Clear{.resource = texture_id(depth_stencil), .value = {2}}, "between 0 and 1"},
      {Clear{{ResourceKind::sampler, 0}}, "only a buffer or a texture"},
  };
  for (const auto& [call, words] : flawed) {
    const std::string flaw = find_flaw(job_of_call(call)).value_or("");
    INFO(words, ": ", flaw);
    CHECK(flaw.starts_with("in call 1, "));
    CHECK(flaw.find(words) != std::string::npos);
  }
}

TEST_CASE("a call reads, changes or replaces each resource") {
  using enum Use;
  using Uses = std::vector<ResourceUse>;
  const auto uses = [](const JobCall& call) {
    const Job job = job_of_call(call);
    REQUIRE(find_flaw(job).value_or("").empty());
    return uses_of(call, job);
  };
  CHECK(uses(Copy{RowsInBuffer{1}, RowsInBuffer{0}, 64}) ==
        Uses{{buffer_id(0), replace}, {buffer_id(1), read}});
  CHECK(uses(Copy{RowsInBuffer{1}, RowsInBuffer{0}, 60})[0].use == change);
  CHECK(uses(Copy{RowsInBuffer{}, TexelOrigin{}, 0, {4, 4, 1}})[1].use == replace);
  CHECK(uses(Clear{texture_id(mipped)})[0].use == replace);
  CHECK(uses(Clear{.resource = texture_id(mipped), .view = {.levels = 1}})[0].use == change);
  CHECK(uses(Draw{.colors = {{.attachment = {sampled4}, .resolve = Attachment{colour}}}}) ==
        Uses{{texture_id(colour), replace}, {texture_id(sampled4), change}});
  CHECK(uses(Draw{.colors = {{.attachment = {mipped}, .clear = Texel{}}}})[0].use == change);
  DepthTarget depth{.attachment = {depth_stencil}, .write = false};
  CHECK(uses(Draw{.depth = depth})[0].use == read);
  depth.clear = 1.0F;
  CHECK(uses(Draw{.depth = depth})[0].use == change);
  depth.stencil = StencilState{.clear = 0U};
  CHECK(uses(Draw{.depth = depth})[0].use == replace);
}

TEST_CASE("renumbering and archives reach every part of a draw") {
  const auto draw_from = [](uint32_t buffer, uint32_t texture) -> JobCall {
    return Draw{.bindings = {{.resource = buffer, .offset = 4, .size = 8},
                             {.kind = BindingKind::sampled_texture,
                              .resource = texture,
                              .view = {.levels = 2}}},
                .vertex_buffers = {{buffer + 1}},
                .indices = IndexBuffer{buffer + 2, 0, 0, IndexFormat::uint16},
                .indirect = BufferOffset{buffer + 3},
                .colors = {{.attachment = {texture + 1},
                            .resolve = Attachment{texture + 2},
                            .store = false}},
                .depth = DepthTarget{.attachment = {texture + 3},
                                     .resolve = Attachment{texture + 4},
                                     .bias = {1, 2, 3},
                                     .stencil = StencilState{.reference = 4}}};
  };
  JobCall call = draw_from(0, 0);
  renumber(call,
           [](ResourceId id) { return id.index + (id.kind == ResourceKind::buffer ? 10 : 20); });
  CHECK((call == draw_from(10, 20)));
  Archive archive = Archive::for_writing();
  archive.write(call);
  CHECK((Archive::for_reading(archive.written()).read<JobCall>() == call));
}

TEST_CASE("a table of blobs drops those that nothing else has, and idle ones past its budget") {
  BlobTable table;
  const Blob older(Octets(100));
  const Blob newer(Octets(100));
  table.add(older);
  table.add(Blob(Octets(1)));
  CHECK(table.trim(0) == Words{1});
  table.add(newer);
  CHECK(table.trim(100).empty());
  CHECK(table.trim(100) == Words{0});
  CHECK(table.use(newer) == 1U);
  CHECK(table.trim(0).empty());
}

}  // namespace
}  // namespace shadestep::test
