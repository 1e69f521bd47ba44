file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_render STATIC ${sources})
target_link_libraries(myxo_render PUBLIC myxo_studio Threads::Threads PRIVATE PkgConfig::stb)
