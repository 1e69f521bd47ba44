find_program(MYXO_GLAD glad)
if(NOT MYXO_GLAD)
  message(FATAL_ERROR "The OpenGL loader generator is missing. Install python3-glad, or set MYXO_GLAD.")
endif()

# With --reproducible, glad reads the specification it ships with and needs no network.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${MYXO_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(myxo_glad STATIC ${glad}/src/gl.c)
target_include_directories(myxo_glad SYSTEM PUBLIC ${glad}/include)

add_library(myxo_gl STATIC pixel_buffer.cpp presenter.cpp shader.cpp)
target_link_libraries(myxo_gl PUBLIC myxo_render myxo_glad)
