// A Julia set. Each pixel squares its
// point, until that flies away.

@group(0) @binding(0) var<uniform> rounds: i32;

@fragment
fn julia(@location(0) uv: vec2f) -> @location(0) vec4f {
  var seed = vec2f(-0.75, 0.2);
  var z = 3.2 * (uv - 0.5);
  var glow = 0.0;
  for (var i = 0; i < rounds; i++) {
    if dot(z, z) > 16 {
      break;
    }
    glow += exp(-dot(z, z));
    z = z.x * z + z.y * vec2f(-z.y, z.x) + seed;
  }
  let hue = glow * vec3f(0.3, 0.42, 0.6);
  return vec4f(0.5 - 0.45 * cos(hue), 1);
}
