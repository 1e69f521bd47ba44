// Words for vectors of four, rotations, matrices and pictures.

FUNCTION rule_Vec4 vec4_of(float x, float y, float z, float w) {
  rule_Vec4 vec = {x, y, z, w};
  return vec;
}

// With u for the quaternion's x, y and z, and t = 2 u × v, the turned vector is v + w t + u × t.
FUNCTION rule_Vec4 rotated_by(rule_Quat q, rule_Vec4 v) {
  float x = 2 * (q.y * v.rule_z - q.rule_z * v.y);
  float y = 2 * (q.rule_z * v.x - q.x * v.rule_z);
  float z = 2 * (q.x * v.y - q.y * v.x);
  return vec4_of(v.x + q.w * x + (q.y * z - q.rule_z * y), v.y + q.w * y + (q.rule_z * x - q.x * z),
                 v.rule_z + q.w * z + (q.x * y - q.y * x), v.w);
}

FUNCTION float row_times(const float* row, rule_Vec4 v) {
  return row[0] * v.x + row[1] * v.y + row[2] * v.rule_z + row[3] * v.w;
}

FUNCTION rule_Vec4 transformed_by(rule_Mat4 m, rule_Vec4 v) {
  return vec4_of(row_times(m.rule_at[0], v), row_times(m.rule_at[1], v), row_times(m.rule_at[2], v),
                 row_times(m.rule_at[3], v));
}

// One of the four words that param_types.cl gives each picture.
FUNCTION uint picture_word(World* w, rule_Picture picture, int word) {
  bool exists = picture.number >= 0 && picture.number < PICTURE_COUNT;
  return exists ? w->pictures[256 + 4 * picture.number + word] : 0;
}

FUNCTION rule_Colour read_picture(World* w, rule_Picture picture, float u, float v, uint line) {
  rule_Colour colour = {0, 0, 0};
  if (!require(w, magnitude(u) <= 1e9f && magnitude(v) <= 1e9f, fault_bad_position, line)) return colour;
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
FUNCTION float luminance_of(rule_Colour colour) {
  return 0.2126f * colour.red + 0.7152f * colour.green + 0.0722f * colour.blue;
}

FUNCTION rule_Vec4 channels_of(rule_Colour colour) {
  return vec4_of(colour.red, colour.green, colour.blue, 1);
}

#define rule_vec4(x, y, z, w) vec4_of(x, y, z, w)
#define rule_rotate(quat, vec) rotated_by(quat, vec)
#define rule_transform(matrix, vec) transformed_by(matrix, vec)
#define rule_picture_at(w, picture, u, v) read_picture(w, picture, u, v, __LINE__)
#define rule_picture_width(w, picture) ((int)picture_word(w, picture, 0))
#define rule_picture_height(w, picture) ((int)picture_word(w, picture, 1))
#define rule_luminance(colour) luminance_of(colour)
#define rule_channels(colour) channels_of(colour)
