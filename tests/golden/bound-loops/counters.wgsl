// steps: bound-loops --with bound-loops
@group(0) @binding(0) var<storage, read_write> n: i32;

fn these_end() {
  for (var a = 0; a < n; a++) { n++; }
  for (var b = n; b > 0; b--) { if b == 3 { continue; } }
  for (var c = 0u; 100u >= c; c += 7u) {}
  for (var d = n; d >= 0; d--) {}
}

fn reset(p: ptr<function, i32>) { *p = 0; }

fn these_may_not() {
  for (var e = 0; e <= n; e++) {}
  for (var f = 0; f < n; f += 2) {}
  for (var g = 9u; g >= 0u; g--) {}
  for (var h = 0; h < 4; h++) { h = n; }
  for (var j = 0; j < 4; j++) { reset(&j); }
  for (var k = 0; k < 4; k--) {}
  var m = 0;
  loop {
    if n == 0 { continue; }
    if m >= 4 { break; }
    continuing { m++; }
  }
}

@compute @workgroup_size(1)
fn main() {
  these_end();
  these_may_not();
}
// ---- expected
@group(0) @binding(0) var<storage, read_write> n: i32;

fn these_end() {
  {
    var a = 0i;
    loop {
      if !(a < n) {
        break;
      }
      n = n + 1i;
      continuing {
        a = a + 1i;
      }
    }
  }
  {
    var b = n;
    loop {
      if !(b > 0i) {
        break;
      }
      if b == 3i {
        continue;
      }
      continuing {
        b = b - 1i;
      }
    }
  }
  {
    var c = 0u;
    loop {
      if !(100u >= c) {
        break;
      }
      continuing {
        c = c + 7u;
      }
    }
  }
  {
    var d = n;
    loop {
      if !(d >= 0i) {
        break;
      }
      continuing {
        d = d - 1i;
      }
    }
  }
}

fn reset(p: ptr<function, i32>) {
  *p = 0i;
}

fn these_may_not() {
  {
    var e = 0i;
    var turns_left = vec2u(4294967295u);
    loop {
      if all(turns_left == vec2u()) {
        break;
      }
      turns_left = turns_left - vec2u(1u, u32(turns_left.x == 0u));
      if !(e <= n) {
        break;
      }
      continuing {
        e = e + 1i;
      }
    }
  }
  {
    var f = 0i;
    var turns_left_1 = vec2u(4294967295u);
    loop {
      if all(turns_left_1 == vec2u()) {
        break;
      }
      turns_left_1 = turns_left_1 - vec2u(1u, u32(turns_left_1.x == 0u));
      if !(f < n) {
        break;
      }
      continuing {
        f = f + 2i;
      }
    }
  }
  {
    var g = 9u;
    var turns_left_2 = vec2u(4294967295u);
    loop {
      if all(turns_left_2 == vec2u()) {
        break;
      }
      turns_left_2 = turns_left_2 - vec2u(1u, u32(turns_left_2.x == 0u));
      if !(g >= 0u) {
        break;
      }
      continuing {
        g = g - 1u;
      }
    }
  }
  {
    var h = 0i;
    var turns_left_3 = vec2u(4294967295u);
    loop {
      if all(turns_left_3 == vec2u()) {
        break;
      }
      turns_left_3 = turns_left_3 - vec2u(1u, u32(turns_left_3.x == 0u));
      if !(h < 4i) {
        break;
      }
      h = n;
      continuing {
        h = h + 1i;
      }
    }
  }
  {
    var j = 0i;
    var turns_left_4 = vec2u(4294967295u);
    loop {
      if all(turns_left_4 == vec2u()) {
        break;
      }
      turns_left_4 = turns_left_4 - vec2u(1u, u32(turns_left_4.x == 0u));
      if !(j < 4i) {
        break;
      }
      reset(&j);
      continuing {
        j = j + 1i;
      }
    }
  }
  {
    var k = 0i;
    var turns_left_5 = vec2u(4294967295u);
    loop {
      if all(turns_left_5 == vec2u()) {
        break;
      }
      turns_left_5 = turns_left_5 - vec2u(1u, u32(turns_left_5.x == 0u));
      if !(k < 4i) {
        break;
      }
      continuing {
        k = k - 1i;
      }
    }
  }
  var m = 0i;
  var turns_left_6 = vec2u(4294967295u);
  loop {
    if all(turns_left_6 == vec2u()) {
      break;
    }
    turns_left_6 = turns_left_6 - vec2u(1u, u32(turns_left_6.x == 0u));
    if n == 0i {
      continue;
    }
    if m >= 4i {
      break;
    }
    continuing {
      m = m + 1i;
    }
  }
}

@compute @workgroup_size(1)
fn main() {
  these_end();
  these_may_not();
}
