// A shiny ball under one light.

struct Light {
  direction: vec3f,
  shininess: f32,
}

@group(0) @binding(0) var<uniform> light: Light;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let p = vec2f(uv.x - 0.5, 0.5 - uv.y) * 2.5;
  if length(p) >= 1.0 {
    return vec4f(0.1, 0.1, 0.15, 1.0);
  }
  let normal = vec3f(p, sqrt(1.0 - dot(p, p)));
  let to_light = normalize(light.direction);
  let diffuse = max(dot(normal, to_light), 0.0);
  let bounce = reflect(-to_light, normal);
  let shine = pow(bounce.z, light.shininess);
  let color = vec3f(0.9, 0.4, 0.1) * (0.2 + 0.8 * diffuse) + shine;
  return vec4f(color, 1.0);
}
