#pragma once

#include <glad/gl.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>

namespace myxo::gl {

// A linked program, made from two embedded GLSL files.
class Shader {
 public:
  Shader(std::string_view vertex_path, std::string_view fragment_path);
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;
  ~Shader();

  void use() const;
  // These need the program to be in use.
  void set(const char* uniform, float value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;

 private:
  GLuint program_;
};

}  // namespace myxo::gl
