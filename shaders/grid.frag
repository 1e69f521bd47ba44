#version 330 core

// Lines one pixel wide between cells, in a grey that shows on dark and bright cells alike.

uniform float pixels_per_cell;
uniform float opacity;

in vec2 place;  // In cells.
out vec4 colour;

void main() {
  vec2 pixels_away = abs(place - round(place)) * pixels_per_cell;
  float line = max(1.0 - min(pixels_away.x, pixels_away.y), 0.0);
  colour = vec4(vec3(0.5), 1.0) * line * opacity;
}
