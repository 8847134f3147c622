// String art: one thread, wound from pin to pin around a ring.

const pins = 41;

var<private> pin = 0;

// Moves the thread on, and says where it is now.
fn next_pin() -> i32 {
  pin = (pin + 16) % pins;
  return pin;
}

fn place(of_pin: i32) -> vec2f {
  let angle = radians(360) * f32(of_pin) / pins;
  return 0.9 * vec2f(sin(angle), -cos(angle));
}

fn thread(p: vec2f, ends: vec2i) -> vec3f {
  let start = place(ends.x);
  let along = place(ends.y) - start;
  let t = saturate(dot(p - start, along) / max(dot(along, along), 1e-6));
  let away = distance(p, start + t * along);
  let dye = 0.6 + 0.4 * cos(radians(360) * f32(ends.x) / pins + vec3f(0, 2, 4));
  return dye * (0.7 * exp(-5e4 * away * away) + 0.06 * exp(-30 * away)) +
         exp(-5e3 * dot(p - start, p - start));
}

@fragment
fn wind(@location(0) uv: vec2f) -> @location(0) vec4f {
  var color = vec3f(0.03, 0.03, 0.07);
  for (var i = 0; i < pins; i++) {
    let ends = vec2i(pin, next_pin());
    color += thread(2 * uv - 1, ends);
  }
  return vec4f(color, 1);
}
