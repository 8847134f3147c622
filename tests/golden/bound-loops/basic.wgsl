// steps: bound-loops --with bound-loops
@group(0) @binding(0) var<storage, read_write> data: array<u32, 4>;

// It only returns, so the new way out must return too.
fn first_odd(start: u32) -> u32 {
  var n = start;
  loop {
    if (n & 1u) == 1u {
      return n;
    }
    n = n >> 1u;
  }
}

@compute @workgroup_size(1)
fn main() {
  let i = data[0];
  while i >= 4u {}
  data[i] = first_odd(i);
}
// ---- expected
@group(0) @binding(0) var<storage, read_write> data: array<u32, 4>;

fn first_odd(start: u32) -> u32 {
  var n = start;
  var turns_left = vec2u(4294967295u);
  loop {
    if all(turns_left == vec2u()) {
      return u32();
    }
    turns_left = turns_left - vec2u(1u, u32(turns_left.x == 0u));
    if (n & 1u) == 1u {
      return n;
    }
    n = n >> 1u;
  }
}

@compute @workgroup_size(1)
fn main() {
  let i = data[0i];
  var turns_left_1 = vec2u(4294967295u);
  loop {
    if all(turns_left_1 == vec2u()) {
      break;
    }
    turns_left_1 = turns_left_1 - vec2u(1u, u32(turns_left_1.x == 0u));
    if !(i >= 4u) {
      break;
    }
  }
  data[min(i, 3u)] = first_odd(i);
}
