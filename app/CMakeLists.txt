find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(live)
add_subdirectory(window)

add_library(myxo_app STATIC
  bench.cpp bench_edit.cpp bench_film.cpp benchmarks.cpp devices.cpp gol.cpp interruption.cpp list.cpp
  models.cpp progress.cpp record.cpp run.cpp unpacking.cpp)
target_sources(myxo_app PRIVATE
  bench_sweep.cpp sweep/columns.cpp sweep/condition.cpp sweep/plan.cpp sweep/results_file.cpp sweep/sweep.cpp)
target_link_libraries(myxo_app
  PUBLIC myxo_render myxo_window myxo_cuda myxo_opencl
  PRIVATE nlohmann_json::nlohmann_json)

add_executable(myxo main.cpp)
target_link_libraries(myxo PRIVATE myxo_app CLI11::CLI11)
set_target_properties(myxo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
