// The types that both the runtime and a model's parameters use. They are made of 32-bit members alone, so no
// device pads them. tree/types.cpp describes them to the compiler.

typedef struct {
  float x, y;
#if IN_3D
  float z;
#endif
} Vector;

typedef struct {
  float x, y, z, w;
} Vector4;

// Every array of a rule is a struct like these, so that it can be copied.
typedef struct {
  float at[4];
} MatrixRow;

typedef struct {
  MatrixRow at[4];
} MatrixRows;

typedef struct {
  MatrixRows at;
} Matrix4;

// All the pictures share one buffer. It starts with the linear light of each sRGB level, in 65535ths. Next
// come four words for each picture: its width, its height, and the low and high halves of where its pixels
// start. A Picture is only a place in that list, so that no rule can give it a false size.
typedef struct {
  int number;
} Picture;

// LifeRule3d explains the bits.
typedef struct {
  int survival, birth, offsets;
} LifeRule;

FUNCTION bool is_in_neighbourhood(LifeRule rule, int x, int y, int z) {
  uint across = (uint)x + 1, down = (uint)y + 1, back = (uint)z + 1;
  return across < 3 && down < 3 && back < 3 && (rule.offsets >> (across + 3 * down + 9 * back) & 1) != 0;
}

FUNCTION bool will_live(LifeRule rule, bool is_alive, int count) {
  return (uint)count < 27 && ((is_alive ? rule.survival : rule.birth) >> count & 1) != 0;
}
