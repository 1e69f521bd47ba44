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
