#version 330 core

// The outline of the brush. Its dark rim keeps it visible over a bright world.

uniform float radius;
uniform float thickness;
uniform vec3 tint;

in vec2 place;  // In pixels from the middle of the brush.
out vec4 colour;

void main() {
  float pixels_away = abs(length(place) - radius);
  float line = clamp(0.5 * thickness + 0.5 - pixels_away, 0.0, 1.0);
  float rim = 0.5 * clamp(1.5 * thickness + 0.5 - pixels_away, 0.0, 1.0);
  colour = vec4(tint * line, max(line, rim));
}
