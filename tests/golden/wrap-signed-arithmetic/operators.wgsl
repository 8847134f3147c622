// steps: wrap-signed-arithmetic --target msl
@group(0) @binding(0) var<storage, read_write> v: vec2i;
@group(0) @binding(1) var<storage, read_write> total: atomic<i32>;
@compute @workgroup_size(1) fn main() {
  let a = v.x;
  let chain = a + a * -3 - 1;
  let negated = -v;
  let mixed = v * a;
  let shifted = a << 4;
  let magnitude = abs(a);
  let product = dot(v, v);
  let untouched = f32((a >> 1) & 7) + 1.0;
  atomicSub(&total, a);
}
// ---- expected
@group(0) @binding(0) var<storage, read_write> v: vec2i;
@group(0) @binding(1) var<storage, read_write> total: atomic<i32>;

fn abs_i32(a: i32) -> i32 {
  return max(a, i32(0u - u32(a)));
}

@compute @workgroup_size(1)
fn main() {
  let a = v.x;
  let chain = i32(u32(a) + u32(a) * 4294967293u - 1u);
  let negated = vec2i(0u - vec2u(v));
  let mixed = vec2i(vec2u(v) * u32(a));
  let shifted = i32(u32(a) << 4u);
  let magnitude = abs_i32(a);
  let product = i32(dot(vec2u(v), vec2u(v)));
  let untouched = f32((a >> 1u) & 7i) + 1.0f;
  atomicAdd(&total, i32(0u - u32(a)));
}
