// Running totals of 64 numbers in six rounds. In each,
// an invocation adds the cell `reach` to its left.
//
// ] and [ go from barrier to barrier, and a click on a
// cell goes to its writer. Then take a barrier out.

@group(0) @binding(0) var<storage> digits: array<u32, 64>;
@group(0) @binding(1) var<storage, read_write> totals: array<u32, 64>;

var<workgroup> sums: array<u32, 64>;

@compute @workgroup_size(64)
fn add_up(@builtin(local_invocation_index) i: u32) {
  sums[i] = digits[i];
  workgroupBarrier();
  for (var reach = 1u; reach < 64; reach *= 2) {
    var left = 0u;
    if i >= reach {
      left = sums[i - reach];
    }
    workgroupBarrier();  // All have read.
    if i >= reach {
      sums[i] += left;
    }
    workgroupBarrier();  // All have written.
  }
  totals[i] = sums[i];
}

// A bar for each total, topped by the digit that it adds.
@fragment
fn chart(@location(0) uv: vec2f) -> @location(0) vec4f {
  let i = min(u32(uv.x * 64), 63);
  let height = (1 - uv.y) * 1.05 * f32(totals[63]);
  let bar = mix(vec3f(0.25, 0.42, 0.9), vec3f(0.3, 0.8, 0.75), uv.x);
  let color = select(bar, vec3f(1, 0.8, 0.4), height + f32(digits[i]) > f32(totals[i]));
  let is_bar = height < f32(totals[i]) && fract(uv.x * 64) < 0.8;
  return vec4f(select(vec3f(0.08, 0.09, 0.14), color, is_bar), 1);
}
