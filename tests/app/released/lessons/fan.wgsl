// A fan of colour cards. Each is one instance, whose index gives its angle and hue.

struct Fan {
  pivot: vec2f,
  spread: f32,
}

var<immediate> fan: Fan;

const corners = array(
  vec2f(-1, 0), vec2f(1, 0), vec2f(-1, 1),
  vec2f(-1, 1), vec2f(1, 0), vec2f(1, 1),
);

struct Card {
  @builtin(position) position: vec4f,
  @location(0) on_card: vec2f,
  @location(1) hue: vec3f,
}

@vertex
fn deal(@builtin(vertex_index) corner: u32,
        @builtin(instance_index) index: u32) -> Card {
  let card = f32(index);
  let angle = (card - 15) * fan.spread;
  let up = vec2f(sin(angle), cos(angle));
  let on_card = corners[corner];
  let across = on_card.x * (0.05 + 0.06 * on_card.y);
  let at = up * (on_card.y * 1.02 - 0.1) + vec2f(up.y, -up.x) * across;
  let hue = 0.55 + 0.45 * cos(0.4 * card + vec3f(3.1, 1, 5.2));
  return Card(vec4f(fan.pivot + at, 0, 1), on_card, hue);
}

@fragment
fn paint(card: Card) -> @location(0) vec4f {
  let shade = floor(card.on_card.y * 6) / 5;
  let is_rule = fract(card.on_card.y * 6) < 0.05;
  let ink = mix(vec3f(0.97), card.hue, select(shade, 0, is_rule));
  return vec4f(ink * (0.9 - 0.1 * card.on_card.x), 1);
}
