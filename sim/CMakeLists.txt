find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus>=3.3)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_sim STATIC ${sources})
target_link_libraries(myxo_sim PUBLIC myxo_compute
  PRIVATE PNG::PNG PkgConfig::stb PkgConfig::toml PkgConfig::zstd ZLIB::ZLIB)
