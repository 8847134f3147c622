// A plate of hammered copper. `discard` pierces it, and its dents catch the light.

@group(0) @binding(0) var<storage> noise: array<f32, 1024>;

fn lattice(at: vec2u) -> f32 {
  return noise[(at.y % 32) * 32 + at.x % 32];
}

fn dents(p: vec2f) -> f32 {
  let at = vec2u(p);
  let t = smoothstep(vec2f(0), vec2f(1), fract(p));
  let top = mix(lattice(at), lattice(at + vec2(1, 0)), t.x);
  let bottom = mix(lattice(at + vec2(0, 1)), lattice(at + vec2(1, 1)), t.x);
  return mix(top, bottom, t.y);
}

// Four rings of petals, inside a scalloped rim.
fn is_hole(p: vec2f) -> bool {
  let radius = length(p);
  let angle = atan2(p.y, p.x);
  let ring = floor(radius * 6);
  let across = abs(fract(angle / radians(360) * 8 * ring) - 0.5);
  let petal = across < 0.5 * sin(fract(radius * 6) * radians(180)) - 0.2;
  let rim = 0.91 + 0.04 * abs(sin(16 * angle));
  return (petal && ring >= 1 && ring <= 4) || radius > rim;
}

@fragment
fn plate(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = 2 * uv - 1;
  if is_hole(p) {
    discard;
  }

  let height = 0.012 * dents(uv * 30) + 0.3 * dents(uv * 2) + (2 - dot(p, p)) / 4;
  let slope = vec2f(dpdx(height), dpdy(height)) / fwidth(uv);
  let normal = normalize(vec3f(-slope, 1.6));
  let light = max(dot(normal, normalize(vec3f(-0.3, -0.35, 1))), 0);
  let copper = vec3f(0.86, 0.42, 0.2) * (0.1 + light * light);
  return vec4f(copper + vec3f(0.5, 0.5, 0.38) * pow(light, 40), 1);
}
