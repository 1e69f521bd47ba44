find_program(MYXO_GLAD glad)
if(NOT MYXO_GLAD)
  message(FATAL_ERROR "The OpenGL loader generator is missing. Install python3-glad, or set MYXO_GLAD.")
endif()
# glad cannot print its version, but only version 2 has this flag.
execute_process(COMMAND ${MYXO_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge")
  message(FATAL_ERROR "${MYXO_GLAD} is not glad 2, which Debian has from 12 and Ubuntu from 24.04. "
    "Install the Python package glad2, and set MYXO_GLAD to its program.")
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
