// The types that a model's own parameters may have, besides int, float and Colour. They are made of 32-bit
// members alone, so no device pads them. Rules can name only x, y, w and the members that start with `rule_`.

typedef struct {
  float x, y;
} rule_Vec;

typedef struct {
  float x, y, rule_z, w;
} rule_Vec4;

typedef struct {
  float x, y, rule_z, w;
} rule_Quat;

typedef struct {
  float rule_at[4][4];  // By row, then by column.
} rule_Mat4;

// All the pictures share one buffer. It starts with the linear light of each sRGB level, in 65535ths. Next
// come four words for each picture: its width, its height, and the low and high halves of where its pixels
// start. A Picture is only a place in that list, so that no rule can give it a false size.
typedef struct {
  int number;
} rule_Picture;
