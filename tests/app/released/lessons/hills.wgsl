// Hills at dusk: six ridges, each painted over the one behind it.

override haze = 0.8;

const ridges = 6;
const tau = radians(360);

fn skyline(x: f32, ridge: f32) -> f32 {
  let swell = sin(tau * (x * 0.7 + ridge * 0.37));
  let ripple = sin(tau * (x * 2.1 + ridge * 0.61));
  return 0.47 + 0.085 * ridge + 0.035 * swell + 0.014 * ripple;
}

@fragment
fn dusk(@location(0) uv: vec2f) -> @location(0) vec4f {
  let glow = vec3f(1, 0.6, 0.42);
  let from_sun = distance(uv, vec2f(0.64, 0.38));
  var color = mix(vec3f(0.25, 0.2, 0.5), glow, uv.y * 2);
  color += vec3f(0.5, 0.35, 0.1) * exp(-7 * from_sun);
  color = mix(vec3f(1, 0.96, 0.8), color, smoothstep(0.1, 0.104, from_sun));

  for (var i = 0; i < ridges; i++) {
    let below = uv.y - skyline(uv.x, f32(i));
    let mist = haze * pow(0.62, f32(i)) * (1 + 2.5 * below);
    let hill = mix(vec3f(0.08, 0.05, 0.2), glow * vec3f(0.9, 0.7, 1.1), mist);
    color = mix(color, hill, smoothstep(0, 0.003, below));
  }
  return vec4f(color, 1);
}
