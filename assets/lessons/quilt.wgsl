// A quilt. Each workgroup sews one patch,
// and mirrors it twice.

@group(0) @binding(0)
var quilt: texture_storage_2d<rgba8unorm, write>;

var<workgroup> tile: array<array<u32, 8>, 8>;

// From 1 to 3, by chance.
fn roll(at: vec2u) -> u32 {
  let n = (at.x * 73 + at.y * 9151) * 2654435761;
  return (((n ^ (n >> 15)) * 40503) >> 20) % 3 + 1;
}

fn dye(sum: u32, group: vec3u) -> vec4f {
  let hue = f32(group.x * 2 + group.y * 3);
  let wool = 0.6 + 0.4 * cos(hue + vec3f(0, 2, 4));
  return vec4f(wool * f32(sum * sum) / 90, 1);
}

@compute @workgroup_size(8, 8)
fn sew(@builtin(local_invocation_id) me: vec3u,
       @builtin(workgroup_id) group: vec3u) {
  let at = group.xy * 8 + me.xy;
  tile[me.y][me.x] = roll(at);
  workgroupBarrier(); // First.

  let below = tile[7 - me.y][me.x];
  workgroupBarrier(); // Second.
  tile[me.y][me.x] += below;
  workgroupBarrier(); // Third.

  let beside = tile[me.y][7 - me.x];
  let sum = tile[me.y][me.x] + beside;
  textureStore(quilt, at, dye(sum, group));
}
