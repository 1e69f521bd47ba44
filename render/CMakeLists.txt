add_library(myxo_render STATIC camera.cpp colour_maps.cpp painter.cpp recorder.cpp video.cpp)
target_link_libraries(myxo_render PUBLIC myxo_sim)
