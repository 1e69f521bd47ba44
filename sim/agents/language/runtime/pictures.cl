// Vectors of four, rotations, matrices and pictures.

FUNCTION Vector4 vec4_of(float x, float y, float z, float w) {
  Vector4 vec = {x, y, z, w};
  return vec;
}

// With u for the quaternion's x, y and z, and t = 2 u × v, the turned vector is v + w t + u × t.
FUNCTION Vector4 rotated_by(Vector4 q, Vector4 v) {
  float x = 2 * (q.y * v.z - q.z * v.y);
  float y = 2 * (q.z * v.x - q.x * v.z);
  float z = 2 * (q.x * v.y - q.y * v.x);
  return vec4_of(v.x + q.w * x + (q.y * z - q.z * y), v.y + q.w * y + (q.z * x - q.x * z),
                 v.z + q.w * z + (q.x * y - q.y * x), v.w);
}

FUNCTION float row_times(MatrixRow row, Vector4 v) {
  return row.at[0] * v.x + row.at[1] * v.y + row.at[2] * v.z + row.at[3] * v.w;
}

FUNCTION Vector4 transformed_by(Matrix4 m, Vector4 v) {
  return vec4_of(row_times(m.at.at[0], v), row_times(m.at.at[1], v), row_times(m.at.at[2], v),
                 row_times(m.at.at[3], v));
}

// One of the four words that value_types.cl gives each picture.
FUNCTION uint picture_word(World* w, Picture picture, int word) {
  bool exists = picture.number >= 0 && picture.number < PICTURE_COUNT;
  return exists ? w->pictures[256 + 4 * picture.number + word] : 0;
}

FUNCTION Colour read_picture(World* w, Picture picture, float u, float v, uint site) {
  Colour colour = {0, 0, 0};
  if (!require(w, magnitude(u) <= 1e9f && magnitude(v) <= 1e9f, fault_bad_position, site)) return colour;
  uint width = picture_word(w, picture, 0);
  uint height = picture_word(w, picture, 1);
  if (width == 0 || height == 0 || u < 0 || u > 1 || v < 0 || v > 1) return colour;

  ulong start = (ulong)picture_word(w, picture, 3) << 32 | picture_word(w, picture, 2);
  uint column = min((uint)(u * (float)width), width - 1);
  uint row = min((uint)(v * (float)height), height - 1);
  uint pixel = w->pictures[start + row * width + column];
  // These products stay under 2^24, so they are exact as floats, and opaque white is exactly 1.
  uint opacity = pixel >> 24;
  float whole = 65535.0f * 255.0f;
  colour.red = quotient((float)(w->pictures[pixel & 255] * opacity), whole);
  colour.green = quotient((float)(w->pictures[pixel >> 8 & 255] * opacity), whole);
  colour.blue = quotient((float)(w->pictures[pixel >> 16 & 255] * opacity), whole);
  return colour;
}

// The weights are those of sRGB's primaries.
FUNCTION float luminance_of(Colour colour) {
  return 0.2126f * colour.red + 0.7152f * colour.green + 0.0722f * colour.blue;
}

FUNCTION Vector4 channels_of(Colour colour) {
  return vec4_of(colour.red, colour.green, colour.blue, 1);
}
