find_package(PNG REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

add_library(myxo_sim STATIC
  colour.cpp common_parameters.cpp parameters.cpp scene.cpp scene_file.cpp simulation.cpp
  agents/agent_table.cpp agents/agent_world.cpp agents/look.cpp agents/model.cpp
  agents/model_parameters.cpp agents/model_rules.cpp agents/population.cpp agents/rule_source.cpp agents/rule_text.cpp
  agents/rules.cpp agents/transfer.cpp agents/world.cpp
  fields/ground.cpp
  files/npy.cpp files/picture.cpp)
target_link_libraries(myxo_sim PUBLIC myxo_compute PRIVATE PNG::PNG PkgConfig::stb PkgConfig::toml)
