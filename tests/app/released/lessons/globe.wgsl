// A globe whose lines stay one pixel wide, however the surface slopes away.

struct Options {
  lines: u32,
}

@group(0) @binding(0) var<uniform> options: Options;

// 1 on the whole numbers of `map`. `width` is the size of a pixel there.
fn grid(map: vec2f, width: vec2f) -> f32 {
  let pixels = abs(fract(map + 0.5) - 0.5) / width;
  return saturate(1.1 - min(pixels.x, pixels.y));
}

fn surface(n: vec3f) -> vec3f {
  let land = sin(4 * n.x + 2 * sin(5 * n.y)) * sin(3 * n.y + 2 * sin(4 * n.z)) +
             0.2 * sin(13 * n.x + 3 * sin(11 * n.y));
  let sea = mix(vec3f(0.05, 0.25, 0.6), vec3f(0.15, 0.6, 0.8), exp(4 * land - 1));
  let soil = mix(vec3f(0.35, 0.7, 0.35), vec3f(0.9, 0.8, 0.5), land - 0.25);
  return mix(sea, soil, smoothstep(0.24, 0.26, land));
}

@fragment
fn globe(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = (2 * uv - 1) / 0.82;
  let n = vec3f(p, sqrt(max(1 - dot(p, p), 1e-4)));
  let map = vec2f(atan2(n.x, n.z), atan2(n.y, length(n.xz))) / radians(15);
  let width = fwidth(map);

  var color = vec3f(0.03, 0.04, 0.1);
  if length(p) < 1 {
    let sunlight = 0.15 + max(dot(n, vec3f(-0.5, -0.45, 0.74)), 0);
    let line = grid(map, width) * f32(options.lines);
    color = mix(surface(n), vec3f(1), 0.55 * line) * sunlight;
  }
  return vec4f(color + vec3f(0.2, 0.4, 0.8) * exp(-16 * abs(length(p) - 1)), 1);
}
