#version 330 core

// Covers the viewport with a strip of four corners, so nothing needs a vertex buffer.

uniform vec2 top_left;
uniform vec2 bottom_right;

out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = mix(top_left, bottom_right, corner);
  gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}
