@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;
struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@vertex fn place(@location(0) position: vec3f, @location(1) uv: vec2f) -> Corner {
  return Corner(vec4f(position.xy * 0.7, 0.25, 1), uv);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  return textureSample(picture, smooth_sampler, corner.uv);
}
