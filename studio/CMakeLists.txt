pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_studio STATIC ${sources})
target_link_libraries(myxo_studio PUBLIC myxo_sim PRIVATE PNG::PNG PkgConfig::zstd ZLIB::ZLIB)
