pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus>=3.3)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_sim STATIC ${sources})
target_link_libraries(myxo_sim PUBLIC myxo_compute PRIVATE nlohmann_json::nlohmann_json PNG::PNG PkgConfig::stb PkgConfig::toml ZLIB::ZLIB)
