// A striped sun over a grid. The host fills `look` in by WGSL's layout rules.

struct Look {
  sky: vec3f,
  @size(8) horizon: f32,
  radius: f32,
  stripes: f32,
  turn: mat2x2f,
  neon: vec3f,
  glow: f32,
}

@group(0) @binding(0) var<uniform> look: Look;

fn above(p: vec2f) -> vec3f {
  let from_sun = distance(p, vec2f(0, 0.2)) - look.radius;
  let slit = smoothstep(0, 0.08, fract(p.y * 70 * look.stripes) - 0.7 + 2.4 * p.y);
  let sun = mix(vec3f(1, 0.2, 0.55), vec3f(1, 0.92, 0.35), saturate(p.y * 2.3));
  let halo = vec3f(0.55, 0.1, 0.3) * exp(-8 * max(from_sun, 0));
  let sky = look.sky * (1.3 - 1.8 * p.y) + halo;
  return mix(sky, sun, slit * (1 - smoothstep(0, 0.004, from_sun)));
}

fn below(p: vec2f) -> vec3f {
  let depth = 0.02 - p.y;
  let ground = look.turn * (vec2f(p.x, 1) / depth);
  let to_line = abs(fract(ground) - 0.5) * depth * vec2f(1, depth * 2);
  let line = exp(-260 * min(to_line.x, to_line.y)) * smoothstep(0.03, 0.2, depth);
  return look.sky * (0.25 + 2 * exp(-14 * depth)) + look.neon * look.glow * line;
}

@fragment
fn drive(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = vec2f(uv.x - 0.5, look.horizon - uv.y);
  if p.y > 0 {
    return vec4f(above(p), 1);
  }
  return vec4f(below(p), 1);
}
