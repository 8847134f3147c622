#include "compiler/races/touching.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/parts.h"
#include "compiler/tree/walk.h"

namespace shadestep::races {
namespace {

constexpr uint32_t most_hashed_scalars = 64;

// All ones stands for an offset that is out of bounds.
constexpr std::string_view advance_text = R"(
  fn f(offset: u32, index: u32, length: u32, stride: u32) -> u32 {
    return select(~0u, offset + index * stride, (index < length) & (offset != ~0u));
  })";

constexpr std::string_view mix_text = R"(
  fn f(hash: u32, bits: u32) -> u32 {
    let spread = hash * 0x9e3779b1u;
    return (spread ^ (spread >> 15u)) * 0x85ebca6bu + bits;
  })";

constexpr std::string_view touch_text = R"(
  fn f(site: u32, start: u32, extra: u32, offset: u32, value: u32, laps: u32) {{
    {parts} {{
      let index = ({start}u + start + part) / {unit}u;
      if (offset < {size}u) & {is_shadowed} & (discarded == 0u) {{
        let cell = {first_cell}u + group * {cells_in_group}u + index;
        {statements}
      }}
    }}
  }})";

constexpr std::string_view begin_in_dispatch = R"(
  fn f(size: vec3u, groups: vec3u) {
    let id = here / size;
    let local = here - id * size;
    group = id.x + groups.x * (id.y + groups.y * id.z);
    lane = local.x + size.x * (local.y + size.y * local.z);
    rank = group * size.x * size.y * size.z + lane;
    who = rank;
  })";

constexpr std::string_view begin_in_draw = R"(
  fn f(size: vec3u, pixels: vec3u) {
    rank = here.x + pixels.x * here.y;
    who = count(0u);
  })";

class Toucher {
 public:
  Toucher(const Shadow& shadow, const ProbeSetup& setup, const Touching& touching)
      : shadow_(shadow),
        subject_(shadow.subject),
        touching_(touching),
        first_own_(setup.step.store()->node_count()),
        probe_(setup),
        r_(probe_.rewriter()) {
    for (const char* word : {"rank", "who", "group", "lane", "barriers", "discarded",
                             "workgroup_epoch", "buffer_epoch", "texture_epoch"}) {
      probe_.add_word(word);
    }
    probe_.add_private("of_site", r_.store().array(Store::vector(word_type(), 2),
                                                   static_cast<uint32_t>(subject_.sites.size())));
    for (uint32_t i = 0; i < subject_.sites.size(); ++i) {
      if (shadow.covers[i] && !touching.statements(subject_.sites[i]).empty()) {
        numbers_.emplace(subject_.sites[i].node, i);
      }
    }
  }

  Program run() {
    r_.apply(Contents::everything(), [&](Node node) {
      return r_.enclosing_function() && node.id() < first_own_ ? rewrite(node) : node;
    });
    const auto begin = [&](FunctionParts&) {
      return std::vector{
          probe_.statement(subject_.stage == Stage::compute ? begin_in_dispatch : begin_in_draw,
                           {triple(subject_.workgroup_size), triple(shadow_.extent)})};
    };
    return probe_.finish(touching_.counters, begin, touching_.words);
  }

 private:
  static Type word_type() { return Store::basic(TypeKind::u32); }

  Node triple(const std::array<uint32_t, 3>& size) {
    return r_.construct(Store::vector(word_type(), 3),
                        {r_.u32(size[0]), r_.u32(size[1]), r_.u32(size[2])});
  }

  Node rewrite(Node node) {
    if (const auto binary = node.as<Binary>();
        binary && binary.short_circuits() &&
        find_node(binary.right(), Kind::load | Kind::builtin_call,
                  [&](Node each) { return numbers_.contains(each); })) {
      return branch(binary);
    }
    const Node rebuilt = r_.descend(node);
    if (const auto site = numbers_.find(node); site != numbers_.end()) {
      return subject_.sites[site->second].view.type().is(TypeKind::texture)
                 ? touch_texel(site->second, rebuilt)
                 : touch_bytes(site->second, rebuilt);
    }
    if (const std::optional<SharedSpace> space = ordered_by(node)) {
      begin_epoch(node, *space);
    } else if (node.is(Kind::discard)) {
      r_.emit(probe_.statement("fn f() { discarded = 1u; }"));
    }
    return rebuilt;
  }

  // The right side of `&&` or `||` must touch nothing unless it is evaluated.
  Node branch(Binary binary) {
    const Node result = r_.hoist_var("decided", r_.rewrite(binary.left()));
    const Node body =
        r_.emitted_block([&] { r_.emit(r_.assign(result, r_.rewrite(binary.right()))); });
    r_.emit(r_.if_(
        binary.op() == Builtin::logical_and ? result : r_.unary(Builtin::logical_not, result),
        body));
    return r_.load(result);
  }

  // The shadow is a storage buffer, so it needs that barrier where one epoch gives way to the next.
  void begin_epoch(Node barrier, SharedSpace space) {
    const auto index = std::ranges::find(subject_.barriers, barrier) - subject_.barriers.begin();
    r_.emit(probe_.statement(
        fmt::format("fn f(i: u32) {{ {} += 1u; barriers = (barriers | 0xffffu) + 1u + i; }}",
                    epoch_name(space)),
        {r_.u32(static_cast<uint16_t>(index))}));
    if (space != SharedSpace::buffer &&
        std::ranges::count(shadow_.regions, space, &ShadowRegion::space) != 0) {
      r_.emit(r_.call_statement(r_.call(Builtin::storage_barrier)));
    }
  }

  Node advance(Node offset, Node index, uint64_t length, uint64_t stride) {
    return probe_.call(advance_text, {},
                       {offset, as_unsigned(r_, index), r_.u32(static_cast<uint32_t>(length)),
                        r_.u32(static_cast<uint32_t>(stride))});
  }

  // Of a reference whose indices are pinned, in a variable of `size` bytes.
  Node offset_of(Node view, uint64_t size) {
    const AccessPath path = access_path(view);
    Node offset = r_.u32(0);
    if (const auto call = path.root.as<BuiltinCall>()) {
      const uint32_t align = call.type().element().align();
      const Node aligned =
          r_.binary(Builtin::divide, as_unsigned(r_, call.argument(1)), r_.u32(align));
      offset = advance(offset, aligned, (size + align - 1) / align, align);
    }
    uint64_t before = 0;  // The members before a runtime-sized array.
    for (const Accessor step : path.steps) {
      const Type whole = step.base().type().value_type();
      if (const auto member = step.as<MemberAccess>()) {
        before = std::min(member.member().offset, size);
        offset = advance(offset, r_.u32(1), 2, member.member().offset);
        continue;
      }
      const std::optional<uint32_t> part = constant_part(step);
      offset = advance(offset, part ? r_.u32(*part) : Index{step}.index(),
                       whole.is_runtime_array() ? (size - before) / whole.stride() : whole.count(),
                       whole.stride());
    }
    return offset;
  }

  Node touch_bytes(uint32_t number, Node access) {
    const RaceSite& site = subject_.sites[number];
    std::vector<Node> children = access.copy_children();
    Node& view = children[site.is_atomic ? 1 : 0];
    view = r_.pin(view);
    const Node value = access.is(Kind::assign) ? hash_of(children[1]) : Node{};
    const uint64_t size = shadow_.window_of(site).memory.size;
    const Node offset = r_.hoist("offset", offset_of(view, size));
    touch(number,
          shadow_.covers[number]->is_whole_vector
              ? r_.hoist("start", offset_of(view.child(0), size))
              : offset,
          offset, value);
    return r_.rebuild(access, children);
  }

  Node touch_texel(uint32_t number, Node call) {
    const RaceSite& site = subject_.sites[number];
    const TextureArguments arguments = texture_arguments(call);
    std::vector<Node> children = call.copy_children();
    std::vector<Node> axes;
    for (const Node argument : {arguments.coords, arguments.array_index}) {
      if (argument) {
        const Node held = *std::ranges::find(children, argument) = r_.hoist("texel", argument);
        for (uint32_t i = 0; i < held.type().count(); ++i) {
          axes.push_back(held.type().is_scalar() ? held : r_.part(held, i));
        }
      }
    }
    Node offset = r_.u32(0);
    uint64_t stride = 1;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      const uint32_t length = shadow_.window_of(site).memory.texels.at(axis);
      offset = advance(offset, axes[axis], length, std::exchange(stride, stride * length));
    }
    offset = r_.hoist("offset", offset);
    touch(number, offset, offset, site.writes ? hash_of(children.back()) : Node{});
    return r_.rebuild(call, children);
  }

  // It has the value computed first, since that may pass a barrier. Empty where there is no hash.
  Node hash_of(Node& value) {
    const bool is_hashed = touching_.hashes && leaf_count(value.type()) <= most_hashed_scalars;
    if (touching_.hashes && !is_hashed && value.value() && value.value().is_zero()) {
      return r_.u32(0);
    }
    if (is_hashed || value.contains(Trait::effect)) {
      value = r_.hoist("value", value);
    }
    return is_hashed ? r_.hoist("hash", mix_in(r_.u32(0), value)) : Node{};
  }

  Node mix_in(Node hash, Node value) {
    const Type type = value.type();
    if (!type.is_scalar()) {
      for (uint32_t i = 0; i < type.count(); ++i) {
        hash = mix_in(hash, r_.part(value, i));
      }
      return hash;
    }
    const Node bits =
        type.is_float()
            ? r_.call(Builtin::bitcast, {r_.construct(Store::basic(TypeKind::f32), {value})},
                      r_.type_name(word_type()))
            : r_.construct(word_type(), {value});
    return r_.hoist("hash", probe_.call(mix_text, {}, {hash, bits}));
  }

  // A write with no hash counts as one of a value that no other invocation has.
  void touch(uint32_t number, Node start, Node offset, Node hash) {
    const RaceSite& site = subject_.sites[number];
    const SiteCover& cover = *shadow_.covers[number];
    const ShadowWindow& window = shadow_.window_of(site);
    const ShadowRegion& region = shadow_.regions[window.region];
    const bool in_workgroup = region.space == SharedSpace::workgroup;
    const std::string text = fmt::format(
        touch_text,
        fmt::arg("parts",
                 cover.looped_bytes == 0
                     ? "let part = extra;"
                     : fmt::format("for (var part = 0u; part < extra; part += {}u)", region.unit)),
        fmt::arg("start", window.start), fmt::arg("unit", region.unit),
        fmt::arg("size", window.memory.size),
        fmt::arg("is_shadowed",
                 in_workgroup ? fmt::format("(index < {}u) & (group < {}u)", region.cells_in_size(),
                                            region.cells / region.cells_in_size())
                              : fmt::format("(index < {}u)", region.cells)),
        fmt::arg("first_cell", region.first_cell),
        fmt::arg("cells_in_group", in_workgroup ? region.cells_in_size() : 0),
        fmt::arg("statements", touching_.statements(site)));
    const Node value = hash ? hash : probe_.call("fn f() -> u32 { return ~who; }", {}, {});
    for (const uint32_t extra :
         cover.looped_bytes == 0 ? cover.offsets : std::vector{cover.looped_bytes}) {
      r_.emit(probe_.statement(
          text, {r_.u32(number), start, r_.u32(extra), offset, value, r_.name(subject_.laps)}));
    }
  }

  const Shadow& shadow_;
  const RaceSubject& subject_;
  const Touching& touching_;
  uint32_t first_own_;
  Probe probe_;
  Rewriter& r_;
  std::unordered_map<Node, uint32_t> numbers_;  // Of the sites that are instrumented.
};

}  // namespace

std::string_view epoch_name(SharedSpace space) {
  constexpr std::array<std::string_view, 3> names{"workgroup_epoch", "buffer_epoch",
                                                  "texture_epoch"};
  return names.at(static_cast<size_t>(space));
}

Program instrument_touches(const Shadow& shadow, ProbeSetup setup, const Touching& touching) {
  setup.step = shadow.subject.program;
  setup.options.entry.clear();
  setup.options.overrides.clear();
  setup.lower_afterwards = true;
  return Toucher(shadow, setup, touching).run();
}

}  // namespace shadestep::races
