// Inlining functions into a large rule leaves hints about aliasing, which Oclgrind does not know.
#ifdef CHECKING_RACES
#undef FUNCTION
#define FUNCTION static __attribute__((noinline))
#endif
