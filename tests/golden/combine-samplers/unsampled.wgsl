// steps: combine-samplers --with combine-samplers --skip robustness
@group(0) @binding(0) var shadow: texture_depth_2d;
@group(0) @binding(1) var nearer: sampler_comparison;
@group(0) @binding(2) var ids: texture_2d<u32>;
@group(0) @binding(3) var result: texture_storage_2d<r32float, write>;
@group(0) @binding(4) var unused: sampler;

@compute @workgroup_size(1)
fn main() {
  _ = unused;
  let at = textureLoad(ids, textureDimensions(shadow), 0).xy;
  let lit = textureSampleCompareLevel(shadow, nearer, vec2f(), textureLoad(shadow, at, 0));
  textureStore(result, at, vec4f(lit));
}
// ---- expected
enable shadestep_intrinsics;

@group(0u) @binding(5u) @__combined var shadow_nearer: texture_depth_2d;
@group(0u) @binding(6u) @__combined var shadow_unsampled: texture_depth_2d;
@group(0u) @binding(7u) @__combined var ids_unsampled: texture_2d<u32>;
@group(0) @binding(3) var result: texture_storage_2d<r32float, write>;

@compute @workgroup_size(1)
fn main() {
  let at = textureLoad(ids_unsampled, textureDimensions(shadow_nearer), 0i).xy;
  let lit = textureSampleCompareLevel(shadow_nearer, __comparison_sampler_of(shadow_nearer), vec2f(), textureLoad(shadow_unsampled, at, 0i));
  textureStore(result, at, vec4f(lit));
}
