// A flock. In each frame a dispatch moves every bird from one buffer into another, the two change
// places, and a draw shows them.
//
// Play it, step back, or pause and trace one bird.

struct Bird {
  position: vec2f,
  velocity: vec2f,
}

struct Habits {
  sight: f32,
  cohesion: f32,    // Towards the birds in sight,
  alignment: f32,   // along with them,
  separation: f32,  // and away from the nearest.
  speed: f32,       // In each frame.
}

@group(0) @binding(0) var<uniform> habits: Habits;
@group(0) @binding(1) var<storage> birds: array<Bird>;
@group(0) @binding(2) var<storage, read_write> moved: array<Bird>;

// The sky goes from -1 to 1, and its edges meet.
fn wrap(p: vec2f) -> vec2f {
  return p - 2 * round(p / 2);
}

@compute @workgroup_size(64)
fn fly(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&birds) {
    return;
  }
  let bird = birds[id.x];
  var steering = vec2f(0);
  var company = 0.0;
  for (var i = 0u; i < arrayLength(&birds); i++) {
    let way = wrap(birds[i].position - bird.position) / habits.sight;
    let nearness = max(1 - length(way), 0);
    let pull = habits.cohesion - habits.separation * nearness * nearness * nearness;
    steering += nearness * (pull * way + habits.alignment * birds[i].velocity);
    company += nearness;
  }
  let velocity = normalize(bird.velocity + steering / company);
  moved[id.x] = Bird(wrap(bird.position + velocity * habits.speed), velocity);
}

struct Wing {
  @builtin(position) clip: vec4f,
  @location(0) heading: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Wing {
  let bird = birds[instance];
  let shape = array(vec2f(0.05, 0), vec2f(-0.025, 0.02), vec2f(-0.025, -0.02))[vertex];
  let turn = mat2x2f(bird.velocity, vec2f(-bird.velocity.y, bird.velocity.x));
  return Wing(vec4f(bird.position + turn * shape, 0, 1), bird.velocity);
}

@fragment
fn paint(wing: Wing) -> @location(0) vec4f {
  return vec4f(0.65 + 0.35 * wing.heading, 0.85 - 0.15 * wing.heading.x, 1);
}
