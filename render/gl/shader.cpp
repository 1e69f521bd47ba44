#include "render/gl/shader.hpp"

#include <array>

#include "base/embedded.hpp"
#include "base/error.hpp"

namespace myxo::gl {
namespace {

// Returns the compiler's log.
std::string attach(GLuint program, GLenum stage, std::string_view path) {
  const std::string source(embedded(path));
  const char* const text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // OpenGL keeps the shader for as long as it is attached.
  return log.data();
}

}  // namespace

Shader::Shader(std::string_view vertex_path, std::string_view fragment_path) : program_(glCreateProgram()) {
  std::string compile_log = attach(program_, GL_VERTEX_SHADER, vertex_path);
  compile_log += attach(program_, GL_FRAGMENT_SHADER, fragment_path);
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;

  std::array<char, 2048> link_log{};
  glGetProgramInfoLog(program_, link_log.size(), nullptr, link_log.data());
  glDeleteProgram(program_);
  throw Error::failure(fmt::format("OpenGL refused {}:\n{}{}", fragment_path, compile_log, link_log.data()));
}

Shader::~Shader() {
  glDeleteProgram(program_);
}

void Shader::use() const {
  glUseProgram(program_);
}

void Shader::set(const char* uniform, float value) const {
  glUniform1f(glGetUniformLocation(program_, uniform), value);
}

void Shader::set(const char* uniform, glm::vec2 value) const {
  glUniform2f(glGetUniformLocation(program_, uniform), value.x, value.y);
}

void Shader::set(const char* uniform, glm::vec3 value) const {
  glUniform3f(glGetUniformLocation(program_, uniform), value.x, value.y, value.z);
}

}  // namespace myxo::gl
