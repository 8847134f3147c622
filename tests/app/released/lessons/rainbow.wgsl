// A rainbow with one band for each colour in a buffer.

struct Rainbow {
  sky: vec3f,
  bands: array<vec3f>,
}

@group(0) @binding(0) var<storage> rainbow: Rainbow;

// The distance to a cloud of four puffs.
fn cloud(p: vec2f) -> f32 {
  let left = min(distance(p, vec2f(-0.11, 0.02)) - 0.055,
                 distance(p, vec2f(-0.04, -0.01)) - 0.08);
  let right = min(distance(p, vec2f(0.05, 0)) - 0.07,
                  distance(p, vec2f(0.115, 0.025)) - 0.05);
  return max(min(left, right), p.y - 0.06);
}

@fragment
fn arch(@location(0) uv: vec2f) -> @location(0) vec4f {
  let count = arrayLength(&rainbow.bands);

  let p = uv - vec2f(0.5, 0.7);
  let inwards = (0.43 - length(p)) / 0.22;
  let band = u32(saturate(inwards) * 0.999 * f32(count));
  let cover = smoothstep(0, 0.012, min(inwards, 1 - inwards)) * step(p.y, 0);
  var color = mix(rainbow.sky, vec3f(1, 0.86, 0.8), uv.y * uv.y);
  color = mix(color, rainbow.bands[band], cover);

  let to_cloud = cloud(vec2f(abs(p.x) - 0.31, p.y - 0.02));
  color *= 1 - 0.14 * exp(-45 * max(to_cloud, 0));
  let white = 1 - vec3f(1, 0.8, 0.3) * max(p.y, 0);
  color = mix(white, color, smoothstep(0, 0.003, to_cloud));
  return vec4f(color, 1);
}
