add_library(myxo_render STATIC
  camera.cpp caption.cpp colour_maps.cpp film.cpp frame_queue.cpp painter.cpp picture_series.cpp
  recorder.cpp video.cpp)
target_link_libraries(myxo_render PUBLIC myxo_sim Threads::Threads PRIVATE PkgConfig::stb)
