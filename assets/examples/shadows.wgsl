// A fern and its shadow, in three draws. The first keeps only the depth that the sun sees. The other
// two ask that map whether anything stands between a point and the sun.
//
// Each frond is a ribbon, cut to shape by `discard`. A texel casts a shadow only if all of it is in a
// leaflet, which fwidth measures. Where an earlier `discard` has killed its neighbours, they never
// load their leaflet, so the texel seems huge, and the shadow wastes away to bare stems.
//
// Look at the final picture, and step over demote-to-helper in the call `cast`.

struct View {
  view_projection: mat4x4f,
  sun: vec3f,  // Towards it.
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> leaflets: array<f32, 16>;  // Their lengths, from the root.
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var nearer: sampler_comparison;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) on_ribbon: vec2f,  // Along it from 0 to 1, and across from -1 to 1.
}

// Each frond is turned by the golden angle, and stands steeper than the last.
fn ribbon(vertex: u32, frond: u32) -> Corner {
  let at = vec2f(f32(vertex / 2) / 16, f32(vertex % 2) * 2 - 1);
  let n = f32(frond);
  let out = vec2f(cos(n * 2.4), sin(n * 2.4));
  let xz = out * at.x * (1.5 - 0.07 * n) + vec2f(-out.y, out.x) * at.y * 0.24;
  let height = (0.8 + 0.1 * n) * at.x * (2 - 1.2 * at.x);
  return Corner(vec4f(), vec3f(xz.x, height, xz.y), at);
}

// Negative inside a leaflet.
fn outside(at: vec2f) -> f32 {
  let place = max(at.x * 16 - abs(at.y), 0);
  let from_vein = fract(place) * 2 - 1;
  return abs(at.y) + from_vein * from_vein - leaflets[u32(place) % 16];
}

fn is_stem(at: vec2f) -> bool {
  return abs(at.y) < 0.08 * (1 - at.x);
}

// The sun's rays are parallel, so a point slides along its ray onto the map.
fn from_sun(world: vec3f) -> vec3f {
  let on_ground = world.xz - view.sun.xz / view.sun.y * world.y;
  return vec3f(on_ground / 2.5, 0.9 - world.y / 2);
}

fn daylight(world: vec3f) -> vec3f {
  let seen = from_sun(world);
  let texel = 1 / vec2f(textureDimensions(shadow_map));
  var sun = 0.0;
  for (var i = 0; i < 4; i++) {
    let at = seen.xy * vec2f(0.5, -0.5) + 0.5 + (vec2f(vec2(i % 2, i / 2)) - 0.5) * texel;
    sun += textureSampleCompareLevel(shadow_map, nearer, at, seen.z - 0.02) / 4;
  }
  return mix(vec3f(0.2, 0.25, 0.5), vec3f(1), sun * sun);
}

@vertex
fn for_sun(@builtin(vertex_index) vertex: u32, @builtin(instance_index) frond: u32) -> Corner {
  var corner = ribbon(vertex, frond);
  corner.clip = vec4f(from_sun(corner.world), 1);
  return corner;
}

@fragment
fn cast_shadow(corner: Corner) {
  // A leaf lets some light through: every other texel is left out, and `daylight` blends them.
  if (u32(corner.clip.x) + u32(corner.clip.y)) % 2 == 0 {
    discard;
  }
  let gap = outside(corner.on_ribbon);
  if gap + fwidth(gap) / 2 > 0 && !is_stem(corner.on_ribbon) {
    discard;
  }
}

@vertex
fn ground(@builtin(vertex_index) vertex: u32) -> Corner {
  let world = vec3f(f32(vertex % 2), 0.5, f32(vertex / 2)) * 16 - 8;
  return Corner(view.view_projection * vec4f(world, 1), world, vec2f());
}

@fragment
fn sand(corner: Corner) -> @location(0) vec4f {
  let radius = length(corner.world.xz);
  let raked = 0.97 + 0.03 * sin(radius * 28);
  let shade = raked / (1 + 0.035 * radius * radius);
  return vec4f(vec3f(1, 0.85, 0.62) * shade * daylight(corner.world), 1);
}

@vertex
fn for_camera(@builtin(vertex_index) vertex: u32, @builtin(instance_index) frond: u32) -> Corner {
  var corner = ribbon(vertex, frond);
  corner.clip = view.view_projection * vec4f(corner.world, 1);
  return corner;
}

@fragment
fn leaf(corner: Corner) -> @location(0) vec4f {
  let at = corner.on_ribbon;
  let gap = outside(at);
  if gap > 0 && !is_stem(at) {
    discard;
  }
  let green = mix(vec3f(0.05, 0.36, 0.2), vec3f(0.5, 0.8, 0.2), at.x * corner.world.y);
  return vec4f(green * (0.85 - 0.3 * gap) * sqrt(daylight(corner.world)), 1);
}
