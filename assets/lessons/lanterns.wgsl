// A string of lanterns at night.

var<private> seed = 1u;

// Another strength at each call.
fn flicker() -> f32 {
  seed = (seed * 5 + 3) % 16;
  return 0.7 + f32(seed) / 25;
}

fn lantern(uv: vec2f, centre: vec2f) -> f32 {
  let away = saturate(distance(uv, centre) * 4);
  let halo = pow(1 - away, 2);
  let flame = pow(flicker(), 2);
  return flame * (0.4 * halo + 2 * pow(halo, 8));
}

@fragment
fn night(@location(0) uv: vec2f) -> @location(0) vec4f {
  let low = uv.y;
  var color = vec3f(0.3, 0.1, 0.35) * pow(low, 2);
  for (var i = 1.0; i < 8; i += 1) {
    let centre = vec2f(i / 8, 0.15 + i * (8 - i) / 40);
    let paper = 0.6 + 0.4 * cos(i + vec3f(0, 2, 4));
    color += paper * lantern(uv, centre);
  }
  return vec4f(color, 1);
}
