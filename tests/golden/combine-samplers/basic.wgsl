// steps: combine-samplers --with combine-samplers --target glsl
@group(0) @binding(0) var wood: texture_2d<f32>;
@group(0) @binding(1) var stone: texture_2d<f32>;
@group(0) @binding(2) var soft: sampler;
@group(1) @binding(0) var sharp: sampler;

fn look(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {
  return textureSample(t, s, uv * vec2f(textureDimensions(t)));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return look(wood, soft, uv) + look(stone, soft, uv) + textureSample(wood, sharp, uv);
}
// ---- expected
enable shadestep_intrinsics;

@group(0u) @binding(3u) @__combined var wood_soft: texture_2d<f32>;
@group(0u) @binding(4u) @__combined var wood_sharp: texture_2d<f32>;
@group(0u) @binding(5u) @__combined var stone_soft: texture_2d<f32>;

fn look_wood_soft(uv: vec2f) -> vec4f {
  return textureSample(wood_soft, __sampler_of(wood_soft), uv * vec2f(textureDimensions(wood_soft)));
}

fn look_stone_soft(uv: vec2f) -> vec4f {
  return textureSample(stone_soft, __sampler_of(stone_soft), uv * vec2f(textureDimensions(stone_soft)));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return look_wood_soft(uv) + look_stone_soft(uv) + textureSample(wood_sharp, __sampler_of(wood_sharp), uv);
}
