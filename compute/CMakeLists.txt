file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myxo_compute STATIC ${sources})
target_link_libraries(myxo_compute PUBLIC myxo_base glm::glm)
