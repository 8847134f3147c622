// steps: center-position
struct Input { @builtin(position) at: vec4f, @location(0) @interpolate(linear, sample) shade: f32 }
@fragment fn main(input: Input) -> @location(0) vec4f {
  return input.at * input.shade;
}
// ---- expected
struct Input {
  @builtin(position) at: vec4f,
  @location(0) @interpolate(linear, sample) shade: f32,
}

@fragment
fn main(input_at_sample: Input) -> @location(0) vec4f {
  let input = Input(vec4f(floor(input_at_sample.at.xy) + vec2f(0.5f), input_at_sample.at.zw), input_at_sample.shade);
  return input.at * input.shade;
}
