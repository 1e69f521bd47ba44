#pragma once

#include <glad/gl.h>

namespace myxo::gl {

// A buffer, texture or vertex array that deletes itself. Its context must outlive it.
class Object {
 public:
  static Object buffer() { return {glGenBuffers, glDeleteBuffers}; }
  static Object texture() { return {glGenTextures, glDeleteTextures}; }
  static Object vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }

  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { destroy_(1, &name_); }

  GLuint name() const { return name_; }

 private:
  Object(PFNGLGENBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) {
    create(1, &name_);
  }

  PFNGLDELETEBUFFERSPROC destroy_;
  GLuint name_ = 0;
};

}  // namespace myxo::gl
