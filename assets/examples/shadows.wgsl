// A fern and its shadow, in two draws. The first keeps only the depth that the sun sees, and the
// second asks that map whether anything stands between a point and the sun.
//
// The fern is one triangle, cut to shape by `discard`. Its holes are measured in pixels, by fwidth, so
// where `discard` kills a pixel, its neighbours are cut away too and the shadow wastes away.
//
// Look at the final picture, and step over demote-to-helper in the call `cast`.

struct View {
  view_projection: mat4x4f,
  sun: vec3f,  // Towards it.
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> noise: array<f32, 256>;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var nearer: sampler_comparison;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
}

// Instance 0 is the fern, and 1 the ground.
fn corner_of(vertex: u32, instance: u32) -> vec3f {
  let fern = array(vec2f(-1.7, -0.55), vec2f(1.7, -0.55), vec2f(0, 1.1))[min(vertex, 2)];
  let ground = vec2f(vec2(vertex % 2, vertex / 2)) * 3 - 1.5;
  return select(vec3f(ground.x, -0.5, ground.y), vec3f(fern.x, 0.5, fern.y), instance == 0);
}

// The sun's rays are parallel, so a point slides along its ray onto the map.
fn from_sun(world: vec3f) -> vec3f {
  return vec3f((world.xz - view.sun.xz / view.sun.y * world.y) / 2, 0.5 - world.y / 2);
}

fn smooth_noise(p: vec2f) -> f32 {
  let at = u32(p.y) * 16 + u32(p.x);
  let t = fract(p);
  return mix(mix(noise[at], noise[at + 1], t.x), mix(noise[at + 16], noise[at + 17], t.x), t.y);
}

fn cut_out(at: vec2f, is_fern: bool) {
  let side = abs(at.y);
  let between_leaflets = side > 0.03 && fract((at.x - side * 0.6) * 6) > 0.6;
  if is_fern && (between_leaflets || side > 0.5 * (1 - at.x * at.x)) {
    discard;
  }
  let wear = 0.5 + smooth_noise(at * 4 + 7.5);
  let pixel = fwidth(wear);
  if is_fern && 1.5 - wear < 2 * pixel {
    discard;
  }
}

@vertex
fn for_sun(@builtin(vertex_index) vertex: u32) -> Corner {
  let world = corner_of(vertex, 0);
  return Corner(vec4f(from_sun(world), 1), world);
}

@fragment
fn cast_shadow(corner: Corner) {
  cut_out(corner.world.xz, true);
}

@vertex
fn for_camera(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  let world = corner_of(vertex, instance);
  return Corner(view.view_projection * vec4f(world, 1), world);
}

@fragment
fn light(corner: Corner) -> @location(0) vec4f {
  let is_fern = corner.world.y > 0;
  cut_out(corner.world.xz, is_fern);
  let seen = from_sun(corner.world);
  let lit = textureSampleCompare(shadow_map, nearer, seen.xy * vec2f(0.5, -0.5) + 0.5, seen.z - 0.01);
  let color = select(vec3f(0.9, 0.8, 0.6), vec3f(0.25, 0.65, 0.25), is_fern);
  return vec4f(color * mix(0.35, 1, lit), 1);
}
