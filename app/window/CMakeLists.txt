find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.14)
# SDL asks for -D_REENTRANT, which glibc ignores, and which would stop GCC from using the precompiled header.
set_target_properties(PkgConfig::sdl PROPERTIES INTERFACE_COMPILE_OPTIONS "")
add_subdirectory(${PROJECT_SOURCE_DIR}/render/gl ${PROJECT_BINARY_DIR}/render/gl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_window STATIC ${sources})
target_compile_definitions(myxo_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(myxo_window PUBLIC myxo_live PRIVATE myxo_gl PkgConfig::imgui PkgConfig::sdl PkgConfig::stb glfw ${CMAKE_DL_LIBS})

# The checks before a release name a folder that holds another ImGui and GLFW. The target myxo_NAME then builds
# FOLDER/bin/myxo with those, and compiles only the window again.
if(MYXO_OTHER_TOOLKIT)
  cmake_path(GET MYXO_OTHER_TOOLKIT FILENAME name)
  set(other myxo_${name})
  add_executable(${other} EXCLUDE_FROM_ALL ${sources} $<TARGET_OBJECTS:myxo>)
  target_compile_definitions(${other} PRIVATE GLFW_INCLUDE_NONE)
  target_include_directories(${other} SYSTEM PRIVATE ${MYXO_OTHER_TOOLKIT}/include)
  target_link_libraries(${other} PRIVATE ${MYXO_OTHER_TOOLKIT}/lib/libimgui.so ${MYXO_OTHER_TOOLKIT}/lib/libglfw.so
    myxo_app myxo_gl PkgConfig::sdl PkgConfig::stb)
  target_precompile_headers(${other} REUSE_FROM myxo_base)
  set_target_properties(${other} PROPERTIES OUTPUT_NAME myxo RUNTIME_OUTPUT_DIRECTORY ${MYXO_OTHER_TOOLKIT}/bin
    EXPORT_COMPILE_COMMANDS OFF SKIP_BUILD_RPATH ON LINK_OPTIONS LINKER:-rpath,${MYXO_OTHER_TOOLKIT}/lib)
  myxo_unite_by_folder(${other})
endif()
