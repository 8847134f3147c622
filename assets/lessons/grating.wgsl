// A floor of pierced tiles, over a dark pit.

@group(0) @binding(0) var tiles: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;

// Where a pixel lies on the floor. One unit is one tile.
fn on_floor(uv: vec2f) -> vec2f {
  let away = 1.2 / (uv.y + 0.01);
  return vec2f((uv.x - 0.5) * away * 1.5 + 0.5, -away);
}

@fragment
fn grating(@location(0) uv: vec2f) -> @location(0) vec4f {
  let at = on_floor(uv);
  let texel = textureSample(tiles, blend, at);
  if texel.a < 0.5 {
    discard;
  }
  return vec4f(texel.rgb, 1);
}
