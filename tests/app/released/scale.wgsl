@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(1) var<storage, read_write> out: array<f32, 2>;
@compute @workgroup_size(1) fn main() { out[1] = scale * 2; }
