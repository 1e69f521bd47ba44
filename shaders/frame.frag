#version 330 core

// Software OpenGL pays for every instruction here at every pixel, so the grid and the ring are passes of
// their own.

uniform sampler2D frame;

in vec2 place;
out vec4 colour;

void main() {
  colour = texture(frame, place);
}
