add_library(myxo_compute STATIC
  buffer.cpp code_cache.cpp device.cpp kernel.cpp program.cpp scan.cpp signature.cpp source.cpp tally.cpp)
target_link_libraries(myxo_compute PUBLIC myxo_base glm::glm)
