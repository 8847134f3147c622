@group(0) @binding(0) var<storage, read_write> tint: vec2f;
@group(0) @binding(1) var<storage, read> seen: vec2f;

@compute @workgroup_size(1)
fn choose() {
  tint = vec2f(0.25, 0.5);
}

@fragment
fn paint() -> @location(0) vec4f {
  return vec4f(seen, #{BLUE}, 1);
}
