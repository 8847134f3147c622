// A comment that is far too long for a sheet of paper, and goes on and on past its right edge, and on again, until at last it reaches the_end_of_the_comment.
struct Look {
  a_brightness_with_a_long_name: f32,
  colour: vec3f,
  weights: array<vec4f, 40>,
}
@group(0) @binding(0) var<uniform> look: Look;

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  var sum = look.a_brightness_with_a_long_name;
  for (var i = 0; i < 2; i++) {
    sum += look.weights[i].x;
  }
  let stripe = fract(at.x / 32.0);
  return vec4f(stripe, look.colour.g * sum, 0.25, 1.0);
}
