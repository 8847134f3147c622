// A Gaussian blur in two dispatches. Blurring across and then down gives the same picture as one
// square blur, with 2n samples for each pixel in place of n * n.
//
// Both calls run this entry point. Select each to see what reaches it, and what it leaves.

struct Blur {
  axis: vec2i,
  radius: i32,
}

@group(0) @binding(0) var<uniform> blur: Blur;
@group(0) @binding(1) var sharp: texture_2d<f32>;
@group(0) @binding(2) var blurred: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn along_axis(@builtin(global_invocation_id) id: vec3u) {
  let last = vec2i(textureDimensions(sharp)) - 1;
  var sum = vec3f(0);
  var weights = 0.0;
  for (var i = -blur.radius; i <= blur.radius; i++) {
    let weight = exp(-4.5 * f32(i * i) / f32(max(blur.radius * blur.radius, 1)));
    sum += weight * textureLoad(sharp, clamp(vec2i(id.xy) + i * blur.axis, vec2(0), last), 0).rgb;
    weights += weight;
  }
  if all(vec2i(id.xy) <= last) {
    textureStore(blurred, id.xy, vec4f(sum / weights, 1));
  }
}
