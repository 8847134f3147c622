// Layers of cut paper. Each takes its colour from a palette, by its depth.

struct Memory {
  pin: vec3f,
  palette: array<vec3f, 6>,
  secret: array<vec3f, 4>,
}

@group(0) @binding(0) var<storage> memory: Memory;

// From just under 0 in the corners, to about 9 in the middle.
fn depth(p: vec2f) -> f32 {
  let angle = atan2(p.y, p.x);
  let radius = length(p);
  let wobble = 1 + 0.09 * sin(3 * angle + 5 * radius) +
               0.05 * sin(5 * angle - 3 * radius);
  return max(9.4 - 8.8 * radius * wobble, -0.99);
}

@fragment
fn cut(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = 2 * uv - 1;
  let layer = i32(floor(depth(p)));
  let paper = memory.palette[layer];

  let shadow = smoothstep(-0.45, 0.25, depth(p - vec2f(0.02, 0.03)) - f32(layer));
  return vec4f(paper * select(0.6 + 0.4 * shadow, 1, layer < 0), 1);
}
