find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
add_subdirectory(${PROJECT_SOURCE_DIR}/render/gl ${PROJECT_BINARY_DIR}/render/gl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_window STATIC ${sources})
target_compile_definitions(myxo_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(myxo_window PUBLIC myxo_live PRIVATE myxo_gl PkgConfig::imgui PkgConfig::stb glfw ${CMAKE_DL_LIBS})
